"""The Thud & Tile bot's score against a baseline's on the same deals, and its time for a piece against a move's.

    python -m benchmarks.thud_bot BASELINE [DEALS]

BASELINE is a program that is run as `BASELINE play 2 ERASE`, reads a line of pieces for each deal, and starts a line
with its score for each.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.harness import Player, dropping
from tests.server import Server
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.pieces import bag
from webapp.games.thud_and_tile.rules import Setup

PIECES = 700
DEALS = 200


def deal(number):
    return tuple(piece for index in range(PIECES // 7) for piece in bag(f"benchmark/{number}", index))


def play(erase_line, pieces):
    """Returns the score, and the seconds that a piece took."""
    setup, started = Setup(pieces, erase_line), time.process_time()
    states = [state for _move, state in play_on(setup, rules.start(setup))]
    return states[-1].score.total, (time.process_time() - started) / len(states)


def baseline_scores(program, erase_line, deals):
    lines = "".join(" ".join(pieces) + "\n" for pieces in deals)
    command = [program, "play", "2", str(int(erase_line))]
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    return [int(line.split()[0]) for line in output.splitlines()]


def median_move():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "site") as server:
        return median(islice(dropping(Player(server.url)), 300))


def mean_score(scores):
    return geometric_mean(max(score, 1) for score in scores)


def main(program, count=DEALS):
    deals, move = [deal(number) for number in range(int(count))], median_move()
    for erase_line in (False, True):
        with ProcessPoolExecutor() as pool:
            baseline = pool.submit(baseline_scores, program, erase_line, deals)
            scores, seconds = zip(*pool.map(partial(play, erase_line), deals), strict=True)
        ours, theirs = mean_score(scores), mean_score(baseline.result())
        print(f"EraseLine {erase_line}: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.2f}× (at least 1, goal 2)")
        print(
            f"  a piece: {median(seconds) * 1000:.1f} ms, {median(seconds) / move:.1f}× a move (at most 10)", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
