"""The line in which searches wait, and the memory of what they have found.

A place belongs to a player and not to a request, so it lasts from one request of a waiting page to the next. Everyone
who asks for the same search waits for the same work.
"""

import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from webapp.errors import Busy
from webapp.searches.processes import SearchProcess

MOST_WAITING = 200  # in one lane, not counting the less urgent; each occupies a thread of the server
MOST_FOR_ONE_PLAYER = 4  # of one urgency
MOST_REMEMBERED = 1_000  # searches, in one lane
PLACE_KEPT_FOR = 5  # seconds, within which a page that is still open asks again
FEWEST_SLOW_PROCESSES = 2


class Urgency(IntEnum):
    HINT = 0
    USUAL = 1
    UNASKED = 2  # a page fetches it by itself, as an extra


class Request(NamedTuple):
    token: str  # the player's
    search: bytes
    urgency: Urgency = Urgency.USUAL
    pieces: int = 1  # that are wanted of it
    is_quick: bool = False
    supersedes: str = ""  # a player has one place for all their requests that have this name

    @property
    def key(self) -> str:
        return sha256(self.search).hexdigest()

    @property
    def place_id(self) -> tuple[str, str]:
        return self.token, self.supersedes or f"{self.key} {self.urgency} {self.pieces}"


class Status(NamedTuple):
    outcomes: list[bytes] | None = None  # one for each piece, once all are there
    place: int = 0  # 1 is next, and 0 is being worked on
    pieces_done: int = 0
    is_new: bool = False  # the player has only now joined the line


def busy() -> Busy:
    return Busy("The site is working on a lot of puzzles just now. Try again in a moment.")


class Line:
    """Has two lanes. The quick one is for searches that are known to be small, so that none waits for a huge one."""

    def __init__(self, slow_processes: int = FEWEST_SLOW_PROCESSES, now: Callable[[], float] = time.monotonic) -> None:
        self._quick, self._slow = _Lane(1, now), _Lane(slow_processes, now)

    def join(self, request: Request) -> Status:
        """Gives the player a place, unless they have one or the outcome is known. Raises Busy if there is no room."""
        return (self._quick if request.is_quick else self._slow).join(request)

    def wait(self, request: Request, seconds: float) -> Status:
        """Returns early with the outcome. Raises Busy if the request has lost its place."""
        return (self._quick if request.is_quick else self._slow).wait(request, seconds)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()


@dataclass(eq=False)
class _Work:
    next_piece: bytes | None
    outcomes: list[bytes] = field(default_factory=list)

    def covers(self, request: Request) -> bool:
        return self.next_piece is None or len(self.outcomes) >= request.pieces


@dataclass
class _Place:
    request: Request
    work: _Work
    lapses_at: float


class _Lane:
    def __init__(self, processes: int, now: Callable[[], float]) -> None:
        self._now = now
        self._changed = threading.Condition()
        self._places: dict[tuple[str, str], _Place] = {}  # in the order of arrival
        self._remembered: OrderedDict[str, _Work] = OrderedDict()  # the last to be asked for is at the end
        self._running: dict[SearchProcess, _Work | None] = {SearchProcess(): None for _ in range(processes)}

    def join(self, request: Request) -> Status:
        with self._changed:
            work = self._remembered.get(request.key) or _Work(request.search)
            is_new = not (work.covers(request) or self._place_of(request))
            if is_new:
                self._make_room_for(request)
            self._remember(request, work)
            if not work.covers(request):
                self._places[request.place_id] = _Place(request, work, self._now() + PLACE_KEPT_FOR)
                self._start_pieces()
            return self._status(request, work)._replace(is_new=is_new)

    def wait(self, request: Request, seconds: float) -> Status:
        with self._changed:
            if place := self._place_of(request):
                place.lapses_at = self._now() + seconds + PLACE_KEPT_FOR
                place_id = request.place_id
                self._changed.wait_for(lambda: place_id not in self._places, seconds)
            work = self._remembered.get(request.key)
            if not (work and (work.covers(request) or self._place_of(request))):
                raise busy()
            return self._status(request, work)

    def close(self) -> None:
        with self._changed:
            self._places.clear()
            self._changed.notify_all()
        for process in self._running:
            process.close()

    def _place_of(self, request: Request) -> _Place | None:
        place = self._places.get(request.place_id)
        return place if place and place.request == request and place.lapses_at >= self._now() else None

    def _make_room_for(self, request: Request) -> None:
        """A request takes over the place of one that it supersedes, unless that one has had its turn."""
        self._drop_lapsed()
        if superseded := self._places.get(request.place_id):
            if superseded.work in self._running.values():
                del self._places[request.place_id]
            return
        ahead = [place.request for place in self._places.values() if place.request.urgency <= request.urgency]
        own = sum(each.token == request.token and each.urgency == request.urgency for each in ahead)
        if len(ahead) >= MOST_WAITING or own >= MOST_FOR_ONE_PLAYER:
            raise busy()

    def _remember(self, request: Request, work: _Work) -> None:
        self._remembered[request.key] = work
        self._remembered.move_to_end(request.key)
        if len(self._remembered) > MOST_REMEMBERED:
            self._remembered.popitem(last=False)

    def _status(self, request: Request, work: _Work) -> Status:
        if work.covers(request):
            return Status(work.outcomes[: request.pieces])
        waiting = self._waiting()
        return Status(place=waiting.index(work) + 1 if work in waiting else 0, pieces_done=len(work.outcomes))

    def _waiting(self) -> list[_Work]:
        """The more urgent go first. Among equals, everyone's first search goes before anyone's second."""
        self._drop_lapsed()
        so_far: Counter[tuple[Urgency, str]] = Counter()
        ranked = []
        for arrival, place in enumerate(self._places.values()):
            urgency, token = place.request.urgency, place.request.token
            so_far[urgency, token] += 1
            ranked.append((urgency, so_far[urgency, token], arrival, place.work))
        in_order = dict.fromkeys(work for *_rank, work in sorted(ranked))
        return [work for work in in_order if work not in self._running.values()]

    def _drop_lapsed(self) -> None:
        now = self._now()
        self._places = {id: place for id, place in self._places.items() if place.lapses_at >= now}

    def _start_pieces(self) -> None:
        """A quiet site only ever uses the first process, which keeps its maps of levels."""
        idle = [process for process, work in self._running.items() if not work]
        for process, work in zip(idle, self._waiting(), strict=False):
            self._running[process] = work
            threading.Thread(target=self._run_piece, args=(process, work), name="search", daemon=True).start()

    def _run_piece(self, process: SearchProcess, work: _Work) -> None:
        assert work.next_piece, "finished work has no place"
        found = None
        try:
            with suppress(BrokenExecutor, MemoryError):
                found = process.run(work.next_piece)
        finally:
            with self._changed:
                if found:
                    outcome, work.next_piece = found
                    work.outcomes.append(outcome)
                self._release_places(work, has_failed=not found)
                self._running[process] = None
                self._start_pieces()
                self._changed.notify_all()

    def _release_places(self, work: _Work, *, has_failed: bool) -> None:
        """The other searches of a player who has been served go to the back."""
        served = set()
        for id, place in list(self._places.items()):
            if place.work is work and (has_failed or work.covers(place.request)):
                del self._places[id]
                served.add((place.request.urgency, place.request.token))
        for id, place in list(self._places.items()):
            if (place.request.urgency, place.request.token) in served:
                self._places[id] = self._places.pop(id)
