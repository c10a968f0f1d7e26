"""Pages and a move with a million finished games and 100,000 players stored, against a thousand games."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.harness import LEVEL, Player, medians, shuffling
from tests.samples import solution, there_and_back
from tests.server import Server

# Each filler is a copy of game 1 with its last move. Every player is on the leaderboard that is timed, ahead of the
# visitor, which is the worst case for finding the visitor's rank.
FILL = """
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {games})
    SELECT i + 100 AS id, i % {players} + 100 AS player, i / {players} AS round FROM n;
INSERT INTO player (id, slug, token, name, named, hidden, preferences, created_at)
    SELECT player, 'filler' || player, hex(randomblob(16)), 'Filler', 0, 0, '{{}}', 0 FROM n WHERE round = 0;
INSERT INTO game (id, slug, game_name, setup, options, policy, online, status, revision, ply, last_ply, winner,
        revealed, leaderboard, problem, score, tiebreak, elapsed, created_at, updated_at)
    SELECT n.id, hex(randomblob(6)), game_name, setup, options, policy, 0, status, revision, ply, last_ply, winner, 0,
        iif(round, 'gate-00' || round, leaderboard), problem, score - 1, abs(random() % 99999), 0,
        created_at, updated_at
    FROM n, game WHERE game.id = 1;
INSERT INTO seat (game_id, side, player_id) SELECT id, 'P1', player FROM n;
INSERT INTO move SELECT n.id, move.ply, text, state, event, played_at
    FROM n, move WHERE game_id = 1 AND move.ply = (SELECT ply FROM game WHERE id = 1);
INSERT INTO best (player_id, game_name, leaderboard, game_id, score, sort_key, tiebreak, achieved_at)
    SELECT player, game_name, leaderboard, id, score, score, tiebreak, updated_at FROM n JOIN game USING (id);
INSERT INTO progress (player_id, game_name, leaderboard, score)
    SELECT player, game_name, leaderboard, score FROM n JOIN game USING (id);
INSERT INTO star_total (player_id, game_name, sort_key, achieved_at)
    SELECT player, 'rush-hour', -4 - player % 27, 0 FROM n WHERE round = 0;
"""


def visitor_among(folder, games):
    """The visitor's cookie. The server is stopped for the filling, which would lock its jobs out."""
    with Server(folder) as server:
        player = Player(server.url)
        game = player.start("rush-hour", level=LEVEL)
        for revision, move in enumerate(there_and_back(LEVEL) + solution(LEVEL)):
            player.post(f"{game}/moves", move=move, revision=revision)
        for name in ("rush-hour", "thud-and-tile", "gozigen") * 3:
            player.start(name)
    with closing(sqlite3.connect(folder / "asobiba.sqlite")) as database:
        database.executescript(f"BEGIN; {FILL.format(games=games, players=games // 10)} COMMIT;")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return player.headers["Cookie"]


def getting(player, path):
    while True:
        player.get(path)
        yield player.seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        few, many = Path(name, "few"), Path(name, "many")
        cookies = visitor_among(few, 1_000), visitor_among(many, 1_000_000)
        with Server(few) as small, Server(many) as large:
            players = {"small": Player(small.url, cookies[0]), "large": Player(large.url, cookies[1])}
            board = f"/rush-hour/leaderboard?level={LEVEL}"
            assert 'data-rank="1,000+"' in players["large"].get(board)
            for path in ("/", "/games", board, None):
                found = medians({k: getting(p, path) if path else shuffling(p) for k, p in players.items()}, 200)
                print(f"{path or 'A move'}: {found['large'] * 1000:.1f} ms, {found['large'] / found['small']:.2f}×")
