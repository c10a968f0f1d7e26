"""200 players behind one address, each making two moves a second for half a minute, under default settings.

Any error or rate limit stops it. A player starts a new game whenever theirs ends.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from benchmarks.harness import Player, any_game, shuffling
from tests.server import Server

PLAYERS = int(sys.argv[1]) if sys.argv[1:] else 200
PACE, MOVES = 0.5, 60


def play(moves, number, began):
    times = []
    for count in range(MOVES):
        time.sleep(max(0, began + PACE * (count + number / PLAYERS) - time.monotonic()))
        times.append(next(moves))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        quiet = statistics.median(islice(shuffling(Player(server.url)), 100))
        players = [any_game(server.url, number) for number in range(PLAYERS)]
        for moves in players:
            next(moves)
        began = time.monotonic()
        with ThreadPoolExecutor(PLAYERS) as pool:
            played = pool.map(play, players, range(PLAYERS), [began] * PLAYERS)
            times = [seconds for own in played for seconds in own]
        pace, slowest = PACE * MOVES / (time.monotonic() - began), statistics.quantiles(times, n=100)[98]
        print(f"{len(times)} moves with no error, at {pace:.2f} of the pace")
        print(f"Median {statistics.median(times):.3f} s; 99% within {slowest:.3f} s, {slowest / quiet:.0f} moves' time")
