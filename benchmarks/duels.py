"""A move in a duel against a solo move, and the time until the rival has seen it."""

import re
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.harness import BACK_AND_FORTH, LEVEL, Player, dropping, medians, open_stream, pulses_in, shuffling
from tests.server import Server

SIGHTINGS = 50


class Duel:
    def __init__(self, url, game, **options):
        self.player, self.friend = Player(url), Player(url)
        self.path = self.player.start(game, opponent="friend", **options)
        self.friend.post(f"{self.path}/join")
        self.friends_game = self.friend.location
        self.player.get(f"{self.path}/play")
        self.game = self.player.location

    def wait_for_start(self):
        while 'data-status="waiting"' in self.player.get(self.game, partial=True):
            time.sleep(0.1)


def rush_hour_moves(duel):
    duel.wait_for_start()
    for revision in count():
        duel.player.post(f"{duel.game}/moves", move=BACK_AND_FORTH[revision % 2], revision=revision)
        yield duel.player.seconds


def thud_and_tile_moves(duels):
    for duel in duels:
        duel.wait_for_start()
        for revision in count():
            page = duel.player.post(f"{duel.game}/moves", move=("LLLH", "H", "RRRRH")[revision % 3], revision=revision)
            yield duel.player.seconds
            if 'data-status="over"' in page:
                break


def sightings(url, duel, moves):
    """Yields the seconds from each move's sending until the friend has heard of it and fetched the bar."""
    bar = duel.friend.get(f"{duel.friends_game}/rival", partial=True)
    with open_stream(url, re.search('data-topic="([^"]+)"', bar)[1]) as stream:
        while True:
            shown, began = int(re.search(r'data-pulse="(\d+)"', bar)[1]), time.perf_counter()
            next(moves)
            while max(pulses_in(stream.recv(4096)), default=0) <= shown:
                pass
            bar = duel.friend.get(f"{duel.friends_game}/rival", partial=True)
            yield time.perf_counter() - began


def main(folder):
    with Server(folder, ASOBIBA_RATE_LIMITS="off") as server:
        url = server.url
        cars = Duel(url, "rush-hour", level=LEVEL)
        moves, blocks = rush_hour_moves(cars), thud_and_tile_moves([Duel(url, "thud-and-tile") for _ in range(25)])
        pairs = {"Rush Hour": (moves, shuffling(Player(url))), "Thud & Tile": (blocks, dropping(Player(url)))}
        for name, (in_duel, solo) in pairs.items():
            found = medians({"duel": in_duel, "solo": solo}, 250)
            print(
                f"{name}: {found['duel'] * 1000:.2f} ms, {found['duel'] / found['solo']:.2f}× a solo move (target 1.5×)"
            )
        seen = sightings(url, cars, moves)
        times = [next(seen) * 1000 for _ in range(SIGHTINGS)]
        print(f"The friend has it after {median(times):.0f} ms, and at worst {max(times):.0f} (target 500)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name, "site"))
