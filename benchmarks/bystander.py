"""One player's slowest move while another makes a heavy request, in moves' time. The target is 50."""

import json
import socket
import sqlite3
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle, islice
from os import environ
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.harness import BACK_AND_FORTH, LEVEL, Player, shuffling
from tests.samples import solution
from tests.server import ASOBIBA, Server
from tests.visitor import record
from webapp.games.records import MAX_MOVES
from webapp.games.rush_hour.library import cards

GAMES, LEADERBOARDS = 7_000, 716
PASSWORD = "correct horse"

# Player 1 gets copies of game 1 with all its moves, spread over the leaderboards.
FILL = f"""
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {GAMES})
    SELECT i + 100 AS id, level FROM n JOIN levels ON levels.rowid = i % {LEADERBOARDS} + 1;
INSERT INTO game (id, slug, game_name, setup, options, kind, online, status, revision, ply, last_ply, winner,
        revealed, leaderboard, problem, score, tiebreak, elapsed, created_at, updated_at)
    SELECT n.id, hex(randomblob(6)), game_name, setup, options, kind, 0, status, revision, ply, last_ply, winner, 0,
        level, level, score, abs(random() % 99999), 0, created_at, updated_at
    FROM n, game WHERE game.id = 1;
INSERT INTO seat (game_id, side, player_id) SELECT id, 'P1', 1 FROM n;
INSERT INTO move SELECT n.id, ply, text, state, event, played_at FROM n, move WHERE game_id = 1;
INSERT OR IGNORE INTO best (player_id, game_name, leaderboard, game_id, score, sort_key, tiebreak, achieved_at)
    SELECT 1, game_name, leaderboard, id, score, score, tiebreak, updated_at FROM game;
INSERT OR IGNORE INTO progress SELECT 1, game_name, leaderboard, score FROM game;
"""


def heavy_guest(folder):
    """Returns the cookie of a guest with all those games. The server is stopped for the filling."""
    with Server(folder) as server:
        guest = Player(server.url)
        game = guest.start("rush-hour", level="gate-030")
        for revision, move in enumerate(solution("gate-030")):
            guest.post(f"{game}/moves", move=move, revision=revision)
    with closing(sqlite3.connect(folder / "asobiba.sqlite")) as database:
        database.execute("CREATE TEMP TABLE levels (level)")
        database.executemany("INSERT INTO levels VALUES (?)", [(id,) for id in cards()])
        database.executescript(f"BEGIN; {FILL} COMMIT;")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return guest.headers["Cookie"]


def account(url, name):
    player = Player(url)
    player.post("/sign-up", name=name, password=PASSWORD)
    return Player(url, player.headers["Cookie"])


def largest_import(player):
    setup = json.loads(player.get(player.start("rush-hour", level=LEVEL) + "/record.json"))["setup"]
    text = json.dumps(record("rush-hour", setup, *islice(cycle(BACK_AND_FORTH), MAX_MOVES)))
    return lambda: player.post("/import", record=text)


def first_hints(url):
    """Each hint is for another level. The client stops at any answer but 200."""
    players = [Player(url) for _ in range(100)]
    games = [player.start("rush-hour", level=f"classic-{number:03}") for number, player in enumerate(players, 300)]

    def ask():
        with ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(lambda player, game: player.post(f"{game}/hint", revision=0), players, games))

    return ask


def stall_uploads(url):
    address = urlsplit(url)
    with ExitStack() as connections:
        for _ in range(800):
            connection = connections.enter_context(socket.create_connection((address.hostname, address.port)))
            connection.sendall(b"POST /import HTTP/1.1\r\nHost: site\r\nContent-Length: 9000\r\n\r\nrecord=")
        time.sleep(1)


def main(folder):
    cookie = heavy_guest(folder)
    with Server(folder) as server, ThreadPoolExecutor(1) as pool:
        moves = shuffling(Player(server.url))
        quiet = statistics.median(islice(moves, 300))

        def during(title, request):
            began, answer, slowest = time.monotonic(), pool.submit(request), next(moves)
            while not answer.done():
                slowest = max(slowest, next(moves))
            answer.result()
            took = time.monotonic() - began
            print(
                f"{title} took {took:.1f} s. Slowest move: {slowest * 1000:.0f} ms, {slowest / quiet:.0f} moves' time"
            )

        account(server.url, "Heavy")
        heavy, owner = Player(server.url, cookie), account(server.url, "Owner")
        subprocess.run(
            [ASOBIBA, "admin", "grant", "Owner"], env=environ | {"ASOBIBA_INSTANCE": str(folder)}, check=True
        )
        during("The sign-in", lambda: heavy.post("/sign-in", name="Heavy", password=PASSWORD, merge="on"))
        heavy = Player(server.url, heavy.headers["Cookie"])
        during("Hiding", lambda: heavy.post("/hide", hidden="on"))
        during("Showing again", lambda: heavy.post("/hide", hidden="off"))
        during("The largest import", largest_import(heavy))
        during("A backup", lambda: owner.post("/admin/backup", password=PASSWORD))
        during("Deleting the account", lambda: heavy.post("/erase", password=PASSWORD))
        during("100 first hints", first_hints(server.url))
        during("800 stalled uploads", lambda: stall_uploads(server.url))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name, "data"))
