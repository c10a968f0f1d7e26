"""A move's time against the bare baseline's, and late in a long game against early.

An argument such as `folder/module.py` names another baseline, with an `app` that answers POST /move.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.harness import BACK_AND_FORTH, LEVEL, Player, medians, shuffling
from tests.server import ASOBIBA, Server
from webapp.games.gozigen.rules import Position, apply_move, legal_moves

ROUNDS = 600


def start_baseline(file, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    granian = [Path(ASOBIBA).with_name("granian"), "--interface", "wsgi", "--no-log", "--port", str(port)]
    environ = os.environ | {"BARE_DB": str(folder / "bare.db"), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.Popen([*granian, f"{file.stem}:app"], cwd=file.parent, env=environ), f"http://127.0.0.1:{port}"


def bare(player):
    while True:
        player.post("/move")
        yield player.seconds


def dropping(player, sizes):
    while True:
        game = player.start("thud-and-tile")
        for revision in count():
            page = player.post(f"{game}/moves", move=("LLLH", "H", "RRRRH")[revision % 3], revision=revision)
            sizes.append(player.size)
            yield player.seconds
            if 'data-status="over"' in page:
                break


def placing(player, sizes):
    rng = Random(1)
    while True:
        game, position = player.start("gozigen"), Position()
        for revision in range(12):
            position = apply_move(position, move := rng.choice(list(legal_moves(position))))
            page = player.post(f"{game}/moves", move=str(move), revision=revision)
            sizes.append(player.size)
            yield player.seconds
            if 'data-status="over"' in page:
                break


def answered(player, level):
    """A move and the CPU's reply."""
    for cell in count():
        player.post(
            player.start("gozigen", opponent=level) + "/moves", move=f"{'SML'[cell % 3]}{cell // 3 % 9}", revision=0
        )
        yield player.seconds


def hinted(player):
    game = player.start("rush-hour", level=LEVEL)
    while True:
        player.post(f"{game}/hint", revision=0)
        yield player.seconds


def at_ply(player, ply, timed):
    """Makes and undoes a game's move number `ply`, over and over."""
    game, revisions = player.start("rush-hour", level=LEVEL), count()
    for made in range(ply - 1):
        player.post(f"{game}/moves", move=BACK_AND_FORTH[made % 2], revision=next(revisions))
    while True:
        for action in ("moves", "undo"):
            player.post(f"{game}/{action}", move=BACK_AND_FORTH[(ply - 1) % 2], revision=next(revisions))
            if action == timed:
                yield player.seconds


def main(baseline_file, folder):
    baseline, url = start_baseline(baseline_file, folder)
    try:
        with Server(folder / "site", ASOBIBA_RATE_LIMITS="off") as server:
            time.sleep(1)
            player, sizes = Player(server.url), []
            timers = {
                "baseline": bare(Player(url, greet=False)),
                "Rush Hour": shuffling(player),
                "Thud & Tile": dropping(player, sizes),
                "Gozigen": placing(player, sizes),
                **{
                    f"Gozigen with {level}'s reply": answered(player, level)
                    for level in ("beginner", "advanced", "pro")
                },
                "Rush Hour hint": hinted(player),
            }
            found = medians(timers, ROUNDS)
            for name, seconds in found.items():
                print(f"{name}: {seconds * 1000:.2f} ms, {seconds / found['baseline']:.2f}× the baseline")
            print(f"A later hint: {found['Rush Hour hint'] / found['Rush Hour']:.2f}× a move (target 3×)")
            print(f"Largest reply: {max(sizes)} bytes (target 4,000)")
            for action in ("moves", "undo"):
                early, late = Player(server.url), Player(server.url)
                found = medians({20: at_ply(early, 20, action), 2000: at_ply(late, 2000, action)}, ROUNDS // 2)
                print(f"{action} 2,000 against 20: {found[2000] / found[20]:.2f}×; {late.size} and {early.size} bytes")
    finally:
        baseline.terminate()
        baseline.wait()


if __name__ == "__main__":
    file = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("bare_app.py")).resolve()
    with tempfile.TemporaryDirectory() as name:
        main(file, Path(name))
