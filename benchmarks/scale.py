"""Pages and a move with a million finished games and 100,000 players stored, against a thousand games."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.harness import LEVEL, Player, medians, shuffling
from tests.samples import solution, there_and_back
from tests.server import Server

# Each filler is a copy of game 1 with its last move. Every player is on the leaderboard that is timed, ahead of the
# visitor, which is the worst case for finding the visitor's rank. Each has also published a level, cleared the
# visitor's, tried ten puzzles, made a run, and done today's daily.
# Every result is today's, and all are ahead of the visitor in the week's table.
FILL = """
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {games})
    SELECT i + 100 AS id, i % {players} + 100 AS player, i / {players} AS round FROM n;
INSERT INTO player (id, slug, token, name, generated_name, named, hidden, preferences, created_at)
    SELECT player, 'filler' || player, hex(randomblob(16)), 'Filler', 'Kuma-' || player, 0, 0, '{{}}', 0
    FROM n WHERE round = 0;
INSERT INTO game (id, slug, game_name, setup, options, kind, online, status, revision, ply, last_ply, winner,
        revealed, leaderboard, problem, score, tiebreak, elapsed, created_at, updated_at)
    SELECT n.id, hex(randomblob(6)), game_name, setup, options, kind, 0, status, revision, ply, last_ply, winner, 0,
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
INSERT INTO published_level (slug, game_name, maker_id, title, layout, fingerprint, problem, shortest, state, players,
        clears, published_at)
    SELECT 'filler' || n.id, game_name, player, title, layout, n.id, n.id, n.id % 50 + 1, state, n.id % 997, 0, 0
    FROM n, published_level WHERE round = 0 AND published_level.id = 1;
INSERT INTO level_play (level_id, player_id, fewest_moves, cleared_at) SELECT 1, player, 9, id FROM n WHERE round = 0;
INSERT INTO entrant (player_id, contest_id, entered_at, completed_at)
    SELECT player, contest.id, 0, 0 FROM n, contest WHERE round = 0;
INSERT INTO best (player_id, game_name, leaderboard, game_id, score, sort_key, tiebreak, achieved_at)
    SELECT player_id, game_name, other, game_id, score, sort_key, tiebreak, achieved_at
    FROM best, (SELECT slug AS other FROM published_level WHERE id = 1 UNION SELECT 'daily/' || label FROM contest)
    WHERE leaderboard = '{level}' AND player_id >= 100;
INSERT INTO week_total (player_id, week, sort_key, achieved_at)
    SELECT player.id, date(label, '-6 days', 'weekday 1'), iif(player.id = 1, -1, -2 - player.id % 20), player.id
    FROM player, contest;
INSERT INTO training_try (player_id, game_name, number, puzzle, slug, is_success, rating, deviation, volatility, change,
        tried_at)
    SELECT player, 'rush-hour', round + 1, printf('train-%04d', n.id % 216 * 10 + round + 1), game.slug, 1, 1500, 100,
        0.09, 0, 0
    FROM n JOIN game USING (id);
INSERT INTO best_run (player_id, game_name, period, sort_key, achieved_at)
    SELECT player.id, 'rush-hour', period, iif(player.id = 1, -1, -2 - player.id % 50), player.id
    FROM player, (SELECT 'all' AS period UNION SELECT week FROM week_total WHERE player_id = 1);
INSERT INTO owner (player_id) VALUES (1);
"""
OWN_LEVEL = "...B..XX.B.....B....CCC..x.........."


def visitor_among(folder, games):
    """Returns the visitor's cookie and pages. The server is stopped for the filling, which would lock its jobs out."""
    with Server(folder) as server:
        player = Player(server.url)
        game = player.start("rush-hour", level=LEVEL)
        for revision, move in enumerate(there_and_back(LEVEL) + solution(LEVEL)):
            player.post(f"{game}/moves", move=move, revision=revision)
        for name in ("rush-hour", "thud-and-tile", "gozigen") * 3:
            player.start(name)
        player.post("/rush-hour/daily")
        next(choosing(player))
        player.post("/rush-hour/publish", title="A level", text=OWN_LEVEL)
        player.post("/sign-up", name="Teacher", password="correct horse")
    with closing(sqlite3.connect(folder / "asobiba.sqlite")) as database:
        database.executescript(f"BEGIN; {FILL.format(games=games, players=games // 10, level=LEVEL)} COMMIT;")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (own_slug,) = database.execute("SELECT slug FROM player WHERE id = 1").fetchone()
        (level_id,) = database.execute("SELECT slug FROM published_level WHERE id = 1").fetchone()
    return player.headers["Cookie"], pages(own_slug, level_id)


def pages(own_slug, level_id):
    return {
        "Home": "/",
        "My games": "/games",
        "A level's leaderboard": f"/rush-hour/leaderboard?level={LEVEL}",
        "The ranking by stars": "/rush-hour/stars",
        "Training's page": "/rush-hour/train",
        "The week's best runs": "/rush-hour/run",
        "A player's page": f"/players/{own_slug}",
        "The daily's calendar": "/rush-hour/daily",
        "The gallery, newest": "/rush-hour/made",
        "The gallery, most played": "/rush-hour/made?order=most-played",
        "The gallery, hardest": "/rush-hour/made?order=hardest",
        "A published level, for its maker": f"/rush-hour/made/{level_id}",
        "Gozigen's lessons": "/gozigen/lessons",
        "Gozigen's puzzles": "/gozigen/puzzles",
        "The console's overview": "/admin",
        "The console's search for a player": "/admin/players?q=teach",
    }


def getting(player, path):
    while True:
        player.get(path)
        yield player.seconds


def choosing(player):
    while True:
        player.post("/rush-hour/train")
        seconds = player.seconds
        player.post(f"{player.location}/resign")
        yield seconds


def report(title, small, large):
    found = medians({"small": small, "large": large}, 60)
    print(f"{title}: {found['large'] * 1000:.1f} ms, {found['large'] / found['small']:.2f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        few, many = Path(name, "few"), Path(name, "many")
        (few_cookie, few_pages), (many_cookie, many_pages) = visitor_among(few, 1_000), visitor_among(many, 1_000_000)
        with Server(few) as small_site, Server(many) as large_site:
            small, large = Player(small_site.url, few_cookie), Player(large_site.url, many_cookie)
            assert 'data-rank="1,000+"' in large.get(many_pages["A level's leaderboard"])
            assert 'data-rank="1,000+"' in large.get(many_pages["The ranking by stars"])
            home = large.get(many_pages["Home"])
            assert 'id="today"' in home and 'data-rank="1,000+"' in home
            for title in few_pages:
                report(title, getting(small, few_pages[title]), getting(large, many_pages[title]))
            report("Choosing a training puzzle", choosing(small), choosing(large))
            report("A move", shuffling(small), shuffling(large))
