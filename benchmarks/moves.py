"""A move's time against the bare baseline's, and late in a long game against early.

An argument such as `folder/module.py` names another baseline, with an `app` that answers POST /move.
"""

import sys
import tempfile
from itertools import count
from pathlib import Path

from benchmarks.baseline import BARE_APP, bare_moves, baseline
from benchmarks.harness import BACK_AND_FORTH, GAMES, LEVEL, Player, medians
from tests.server import Server

ROUNDS = 250


def answered(player, level):
    """Times a first move together with the CPU's reply."""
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
    with baseline(baseline_file, folder) as url, Server(folder / "site", ASOBIBA_RATE_LIMITS="off") as server:
        player = Player(server.url)
        timers = {
            **{game: moves(player) for game, moves in GAMES.items()},
            **{f"Gozigen with {level}'s reply": answered(player, level) for level in ("beginner", "advanced", "pro")},
            "Rush Hour hint": hinted(player),
        }
        found, bare = {}, bare_moves(url)
        for name, timer in timers.items():
            # In pairs, so that each of the two always starts with the processor's caches full of the other.
            pair = medians({"site": timer, "bare": bare}, ROUNDS)
            found[name], ratio = pair["site"], pair["site"] / pair["bare"]
            print(f"{name}: {pair['site'] * 1000:.2f} ms, {ratio:.2f}× the baseline's {pair['bare'] * 1000:.2f} ms")
        print(f"A later hint: {found['Rush Hour hint'] / found['Rush Hour']:.2f}× a move (target 3×)")
        print(f"Largest reply: {player.largest_reply} bytes (target 4,000)")
        for action in ("moves", "undo"):
            early, late = Player(server.url), Player(server.url)
            found = medians({20: at_ply(early, 20, action), 2000: at_ply(late, 2000, action)}, ROUNDS // 2)
            print(f"{action} 2,000 against 20: {found[2000] / found[20]:.2f}×; {late.size} and {early.size} bytes")


if __name__ == "__main__":
    file = Path(sys.argv[1]) if sys.argv[1:] else BARE_APP
    with tempfile.TemporaryDirectory() as name:
        main(file, Path(name))
