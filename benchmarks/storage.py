"""What a Thud & Tile move adds to a SQLite database, in games that the bot plays. The target is 250 bytes."""

import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec

from benchmarks.harness import Player
from tests.server import Server
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.search import play_on

MOVES = 1_500
SIZES = """SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name)
    WHERE tbl_name IN ('move', 'receipt') GROUP BY tbl_name"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        player, made = Player(server.url), 0
        with closing(sqlite3.connect(Path(folder, "data/asobiba.sqlite"))) as database:
            while made < MOVES:
                game = player.start("thud-and-tile", erase_line="on")
                (stored,) = database.execute("SELECT setup FROM game ORDER BY id DESC").fetchone()
                setup = msgspec.json.decode(stored, type=rules.Setup)
                for revision, (move, _state) in enumerate(islice(play_on(setup, rules.start(setup)), 500)):
                    player.post(f"{game}/moves", move=move, revision=revision)
                    made += 1
            for table, size in database.execute(SIZES):
                print(f"The table {table}, with its indexes: {size / made:.0f} bytes a move")
