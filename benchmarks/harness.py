"""A quick HTTP client for benchmarks: one connection that stays open, and one cookie."""

import gzip
import re
import secrets
import socket
import statistics
import time
from http.client import HTTPConnection
from itertools import count
from random import Random
from urllib.parse import urlencode, urlsplit

from tests.samples import there_and_back
from webapp.games.gozigen.rules import Position, apply_move, legal_moves

LEVEL = "classic-500"  # thirteen cars or so
BACK_AND_FORTH = there_and_back(LEVEL)
LONGEST_IDLE = 20  # seconds; the server closes a connection that has been idle for 30


class Connection(HTTPConnection):
    """Sends headers and body together. The baseline reads no body, and hangs up on one that comes after its reply."""

    unsent = b""

    def send(self, data):
        self.unsent += data

    def getresponse(self):
        request, self.unsent = self.unsent, b""
        super().send(request)
        return super().getresponse()


class Player:
    def __init__(self, url, cookie="", greet=True):
        self.url = url
        self.connection = Connection(url.removeprefix("http://"), timeout=60)
        self.headers = {"Accept-Encoding": "gzip", "Cookie": cookie}
        self.seconds = self.size = 0  # of the last request
        self.largest_reply = 0  # to a POST
        self._asked_at = time.perf_counter()
        self.token = re.search('name="csrf_token" value="([^"]+)"', self.get("/import"))[1] if greet else ""

    def get(self, path, partial=False):
        return self._ask("GET", path, None, {"HX-Request": "true"} if partial else {})

    def post(self, path, **fields):
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        fields = {"csrf_token": self.token, "request_id": secrets.token_urlsafe(12), **fields}
        reply = self._ask("POST", path, urlencode(fields).encode(), headers)
        self.largest_reply = max(self.largest_reply, self.size)
        return reply

    def start(self, game, **options):
        self.post(f"/{game}/new", **options)
        return self.location

    @property
    def location(self):
        return self.response.headers["Location"]

    def _ask(self, method, path, body, headers):
        if time.perf_counter() - self._asked_at > LONGEST_IDLE:
            self.connection.close()
            self.connection.connect()
        began = self._asked_at = time.perf_counter()
        self.connection.request(method, path, body, self.headers | headers)
        self.response = self.connection.getresponse()
        data = self.response.read()
        self.seconds, self.size = time.perf_counter() - began, len(data)
        assert self.response.status < 400, (path, self.response.status)
        if cookie := self.response.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.partition(";")[0]
        return (gzip.decompress(data) if self.response.headers["Content-Encoding"] else data).decode(errors="replace")


def open_stream(url, *topics):
    """Returns a socket that brings the events of these topics."""
    address, query = urlsplit(url), urlencode({"topic": topics}, doseq=True)
    stream = socket.create_connection((address.hostname, address.port))
    stream.sendall(f"GET /events?{query} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
    return stream


def pulses_in(data):
    """Returns the versions in what a stream has brought. A heartbeat has none."""
    return [int(pulse) for pulse in re.findall(rb"data: \S+ (\d+)\n", data)]


def shuffling(player):
    """Makes a move of one long Rush Hour game at each step, and yields the seconds that it took."""
    game = player.start("rush-hour", level=LEVEL)
    for revision in range(20_000):
        player.post(f"{game}/moves", move=BACK_AND_FORTH[revision % 2], revision=revision)
        yield player.seconds


def dropping(player):
    while True:
        game = player.start("thud-and-tile")
        for revision in count():
            page = player.post(f"{game}/moves", move=("LLLH", "H", "RRRRH")[revision % 3], revision=revision)
            yield player.seconds
            if 'data-status="over"' in page:
                break


def placing(player):
    rng = Random(1)
    while True:
        game, position = player.start("gozigen"), Position()
        for revision in range(12):
            position = apply_move(position, move := rng.choice(list(legal_moves(position))))
            page = player.post(f"{game}/moves", move=str(move), revision=revision)
            yield player.seconds
            if 'data-status="over"' in page:
                break


GAMES = {"Rush Hour": shuffling, "Thud & Tile": dropping, "Gozigen": placing}


def any_game(url, number):
    """Returns a new player's endless moves, in each of the three games by turns of `number`."""
    return list(GAMES.values())[number % len(GAMES)](Player(url))


def medians(timers, rounds):
    """Returns each timer's median. They take turns, so that a slow spell of the machine falls on all alike."""
    samples = [[next(timer) for timer in timers.values()] for _ in range(rounds)]
    return dict(zip(timers, map(statistics.median, zip(*samples, strict=True)), strict=True))
