"""100 players in one Rush Hour race with a projector, against the same players and moves with no room.

Each moves every 2 s, clears levels, and fetches what their page would. The two loads take turns on one server under
default settings. Any error stops it.
"""

import html
import re
import select
import socket
import statistics
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

from benchmarks.harness import Player, open_stream, pulses_in
from tests.samples import solution, there_and_back
from tests.server import Server
from webapp.games.rush_hour import library
from webapp.rooms.rounds import COUNTDOWN

PLAYERS, PACE = 100, 2
TURNS, SECONDS = 2, 45  # of each load
RESULT_SHOWS_FOR = 2  # seconds
LEVELS = [card.id for card in library.cards().values() if card.series == "classic" and card.moves == 6][:5]
SOLUTIONS = {level: solution(level) for level in LEVELS}

STANDING = re.compile(r'<li id="place-.*?class="name">(.*?)<.*?class="score">\D*(\d+)', re.DOTALL)


class Page:
    """Fetches the page's live element as htmx would: when its topic changes, and on its timer."""

    def __init__(self, player, path, on_fetch=lambda text, pulsed: None):
        self._browser = Player(player.url, player.headers["Cookie"], greet=False)  # for a second connection
        self._on_fetch = on_fetch
        self._leads_on, self._closed = threading.Event(), threading.Event()
        self._show(player.get(path))

    def __enter__(self):
        self._stream = open_stream(self._browser.url, self._data["topic"])
        self._thread = ThreadPoolExecutor(1)
        self._listening = self._thread.submit(self._listen)
        return self

    def __exit__(self, *_):
        self._closed.set()
        with self._stream, self._thread:
            with suppress(OSError):
                self._stream.shutdown(socket.SHUT_RD)  # wakes the listener
            self._listening.result()
        self._browser.connection.close()

    def onward(self):
        """Waits until the page is told where to go next."""
        assert self._leads_on.wait(30), "the page was never sent on"
        return self._data["onward"]

    def _listen(self):
        while True:
            heard = b""
            if select.select([self._stream], [], [], max(0, self._due - time.monotonic()))[0]:
                heard = self._stream.recv(65536)
                assert heard or self._closed.is_set(), "the stream ended"
                assert not re.match(rb"HTTP/1.1 [^2]", heard), heard
            if self._closed.is_set():
                return
            pulsed = max(pulses_in(heard), default=0) > int(self._data["pulse"])
            if pulsed or time.monotonic() >= self._due:
                text = self._browser.get(self._data["get"], partial=True)
                self._on_fetch(text, pulsed)
                self._show(text)

    def _show(self, text):
        tag = re.search(r'<[^<]* hx-trigger="refresh, every [^>]*>', text)[0]
        self._data = {name: html.unescape(value) for name, value in re.findall(r'(?:data|hx)-([a-z-]+)="([^"]*)"', tag)}
        self._due = time.monotonic() + int(re.search(r"every (\d+)s", tag)[1])
        if "onward" in self._data:
            self._leads_on.set()


class Racer:
    """Plays as one player. The same seed gives the same moves at the same moments."""

    def __init__(self, player, seed, starts):
        self.player, self._rng = player, Random(seed)
        self._first_move, self._ends = starts + self._rng.uniform(0, PACE), starts + SECONDS
        self._clearing = False
        self.times, self.cleared_at, self.fetches = [], [], Counter()

    def play_alone(self):
        for level in LEVELS:
            game = self.player.start("rush-hour", level=level)
            self.player.get(game)
            if not self._clear(game, level):
                return
            time.sleep(RESULT_SHOWS_FOR)

    def race(self, lobby):
        with lobby:
            onward = lobby.onward()
        for level in LEVELS:
            self.player.get(onward)
            game, self._clearing = self.player.location, False
            with Page(self.player, game, self._count_fetch) as page:
                if not self._clear(game, level):
                    return
                onward = page.onward()
                time.sleep(RESULT_SHOWS_FOR)

    def _clear(self, game, level):
        """Returns False if the time runs out first. False starts keep the players from all clearing at once."""
        moves = there_and_back(level) * self._rng.randrange(4) + SOLUTIONS[level]
        for revision, move in enumerate(moves):
            time.sleep((self._first_move - time.monotonic()) % PACE)
            if (sent_at := time.monotonic()) > self._ends:
                return False
            self._clearing = revision == len(moves) - 1
            board = self.player.post(f"{game}/moves", move=move, revision=revision)
            self.times.append(self.player.seconds)
        assert 'data-status="over"' in board
        self.cleared_at.append(sent_at)
        return True

    def _count_fetch(self, _text, pulsed):
        self.fetches["timer" if not pulsed else "own clear" if self._clearing else "other"] += 1


class Projector:
    def __init__(self):
        self.scores = defaultdict(dict)  # by name, when each score above 0 first showed

    def see(self, text, _pulsed):
        now = time.monotonic()
        for name, score in STANDING.findall(text):
            if int(score):
                self.scores[name].setdefault(score, now)

    def delays(self, name, racer):
        """Returns the times from a level's last move to its new score, and raises if one never showed."""
        return [shown - sent for sent, shown in zip(racer.cleared_at, self.scores[name].values(), strict=True)]


def racers_for(players, turn, starts):
    return {name: Racer(player, f"{name}/{turn}", starts) for name, player in players.items()}


def with_no_room(players, turn):
    racers = racers_for(players, turn, time.monotonic()).values()
    with ThreadPoolExecutor(PLAYERS) as pool:
        list(pool.map(Racer.play_alone, racers))
    return racers


def in_a_race(players, turn):
    """Returns the racers, and the delay of each change of the standings."""
    host, projector = Player(next(iter(players.values())).url), Projector()
    host.post("/rooms/new")
    room = host.location
    code = re.search(r'data-code="(\d+)"', host.get(room))[1]
    for name, player in players.items():
        player.post("/join", code=code, name=name)
    lobbies = [Page(player, room) for player in players.values()]
    racers = racers_for(players, turn, time.monotonic() + COUNTDOWN / 1000)
    with Page(host, room, projector.see), ThreadPoolExecutor(PLAYERS) as pool:
        racing = pool.map(Racer.race, racers.values(), lobbies)
        host.post(f"{room}/rounds", game="rush-hour", levels=" ".join(LEVELS))
        list(racing)
        time.sleep(2)  # for the last standings
    Player(host.url, host.headers["Cookie"]).post(f"{room}/end")
    return racers.values(), [delay for name, racer in racers.items() for delay in projector.delays(name, racer)]


def spread(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.1f} ms, 99% within {cuts[98] * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms"


if __name__ == "__main__":
    alone, raced, delays, fetches = [], [], [], Counter()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        players = {f"Racer {number}": Player(server.url) for number in range(PLAYERS)}
        for turn in range(TURNS):
            for racer in with_no_room(players, turn):
                alone += racer.times
            racers, more_delays = in_a_race(players, turn)
            delays += more_delays
            for racer in racers:
                raced += racer.times
                fetches += racer.fetches
    print(f"No room: {len(alone)} moves with no error; {spread(alone)}")
    print(f"A race: {len(raced)} moves with no error; {spread(raced)}")
    print(f"A move in a race: {statistics.median(raced) / statistics.median(alone):.2f}× (target 1.5×)")
    print(f"{len(delays)} clears reached the projector: {spread(delays)} (target 1,000 ms)")
    print(
        f"Players' pages fetched {fetches['timer']} times by their timer, {fetches['own clear']} for their own clear, "
        f"and {fetches['other']} for anything else (target 0)"
    )
