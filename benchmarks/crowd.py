"""200 players behind one address, each making two moves a second for a minute, under default settings.

Any error or rate limit stops it. Thud & Tile players start a new game whenever theirs ends.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from benchmarks.harness import Player, shuffling
from benchmarks.moves import dropping, placing
from tests.server import Server

PLAYERS, PACE, MOVES = 200, 0.5, 120


def play(url, number, began):
    player = Player(url)
    moves = (shuffling(player), dropping(player, []), placing(player, []))[number % 3]
    times = []
    for count, seconds in enumerate(islice(moves, MOVES), 1):
        times.append(seconds)
        time.sleep(max(0, began + PACE * (count + number / PLAYERS) - time.monotonic()))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        Player(server.url)
        began = time.monotonic()
        with ThreadPoolExecutor(PLAYERS) as pool:
            times = [each for found in pool.map(lambda n: play(server.url, n, began), range(PLAYERS)) for each in found]
        took, cuts = time.monotonic() - began, statistics.quantiles(times, n=100)
        print(f"{len(times)} moves in {took:.0f} s with no error; median {cuts[49]:.3f} s, 99% within {cuts[98]:.3f} s")
