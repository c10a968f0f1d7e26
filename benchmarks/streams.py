"""A default server with 5,000 event streams open, beside one with none. Needs Linux, to read the memory.

An argument gives another number of streams.
"""

import re
import resource
import selectors
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness import Player, medians, open_stream, pulses_in, shuffling
from tests.server import Server
from webapp.live import topics

STREAMS = int(sys.argv[1]) if sys.argv[1:] else 5_000
GAMES = 500  # whose topics the streams share


def megabytes(server):
    """Returns the resident memory of all the server's processes."""
    total = 0
    for status in Path("/proc").glob("[0-9]*/status"):
        text = status.read_text() if status.exists() else ""
        if re.search(rf"NSsid:\s+{server.process.pid}\b", text):
            total += int(re.search(r"VmRSS:\s+(\d+)", text)[1])
    return total / 1000


def hear_all(selector, seconds=60):
    """Counts how many streams tell of a change."""
    waiting, deadline = set(selector.get_map()), time.monotonic() + seconds
    while waiting and time.monotonic() < deadline:
        waiting -= {key.fd for key, _ in selector.select(1) if pulses_in(key.fileobj.recv(65536))}
    return STREAMS - len(waiting)


def online_games(server, count):
    host, guest = Player(server.url), Player(server.url)
    games = [host.start("gozigen", opponent="friend") for _ in range(count)]
    for game in games:
        guest.post(f"{game}/join", revision=0)
    return host, games


def opening_each(host, games):
    for game in games:
        host.post(f"{game}/moves", move="L4", revision=0)
        yield host.seconds


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (STREAMS + 1000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "a"), ASOBIBA_RATE_LIMITS="off") as busy,
        Server(Path(folder, "b"), ASOBIBA_RATE_LIMITS="off") as idle,
    ):
        unwatched, (host, games), selector = (
            online_games(idle, GAMES),
            online_games(busy, GAMES),
            selectors.DefaultSelector(),
        )
        for game in islice(cycle(games), STREAMS):
            selector.register(open_stream(busy.url, topics.of_game(game.removeprefix("/g/"))), selectors.EVENT_READ)
        assert hear_all(selector) == STREAMS
        online = medians({"open": opening_each(host, games), "none": opening_each(*unwatched)}, GAMES)
        told = hear_all(selector)
        solo = medians({"open": shuffling(Player(busy.url)), "none": shuffling(Player(idle.url))}, 500)
        print(f"{told} of {STREAMS} streams were told of their move. Memory: {megabytes(busy):.0f} MB (target 400).")
        for label, found in (("Online move", online), ("Solo move", solo)):
            print(f"{label}: {found['open'] * 1000:.2f} ms, {found['open'] / found['none']:.2f}× (target 1.5×)")
