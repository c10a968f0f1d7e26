"""How a request asks for a search, and how long it waits for the answer."""

import math
import pickle
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from webapp.queues import step_aside
from webapp.searches.line import Line, Request, Status, Urgency, busy
from webapp.searches.processes import Piece, pack
from webapp.searches.sharing import RemoteLine

T = TypeVar("T")

_LOOK_EVERY = 1  # seconds, at whether the asker is still there
_LONGEST_HOLD = 2.5  # times the shortest; at 3 s a page would say that its line is slow


class Asker(Protocol):
    @property
    def token(self) -> str: ...

    @property
    def has_left(self) -> Callable[[], bool]: ...

    @property
    def shows_place(self) -> bool: ...


class Queued(Exception):
    """The search is not done, and the asker's page can say so. Their place is kept if they ask again at once."""

    def __init__(self, place: int, share_done: float) -> None:
        self.place = place  # 1 is next, and 0 is being worked on
        self.share_done = share_done


class Searches:
    """A search must depend only on its arguments, since its outcome is remembered, even if that is a refusal."""

    def __init__(self, line: Line | RemoteLine | None = None, hold: float = 1) -> None:
        """`hold` is the seconds for which a page that shows its place is kept waiting, at the front of the line."""
        self._line, self._hold = line or Line(), hold

    def run(
        self,
        asker: Asker,
        search: Callable[..., T],
        *arguments: Any,
        urgency: Urgency = Urgency.USUAL,
        quick: bool = False,
        supersedes: bool = False,
    ) -> T:
        """With `supersedes`, the asker no longer wants their earlier searches of the same kind."""
        packed, kind = pack(partial(search, *arguments)), search.__qualname__ if supersedes else ""
        found: T = self._outcomes(asker, Request(asker.token, packed, urgency, is_quick=quick, supersedes=kind))[0]
        return found

    def run_in_pieces(self, asker: Asker, first: Callable[[], Piece[T]], pieces: int, urgency: Urgency) -> list[T]:
        """Returns the findings of so many pieces. Those who want more or fewer of the same search share its work."""
        outcomes = self._outcomes(asker, Request(asker.token, pack(first), urgency, pieces))
        return [finding for findings in outcomes for finding in findings]

    def close(self) -> None:
        self._line.close()

    def _outcomes(self, asker: Asker, request: Request) -> list[Any]:
        step_aside()
        status = self._line.join(request)
        answer_at = time.monotonic() + (self._seconds_to_hold(request, status) if asker.shows_place else math.inf)
        while status.outcomes is None:
            if asker.has_left():
                raise busy()
            if (seconds_left := answer_at - time.monotonic()) <= 0:
                raise Queued(status.place, status.pieces_done / request.pieces)
            status = self._line.wait(request, min(seconds_left, _LOOK_EVERY))
        outcomes = [pickle.loads(outcome) for outcome in status.outcomes]
        if isinstance(outcomes[-1], Exception):
            raise outcomes[-1]
        return outcomes

    def _seconds_to_hold(self, request: Request, status: Status) -> float:
        """A page asks again as soon as it is answered, so this sets its pace. The farther back, the slower."""
        if not status.is_new:
            return self._hold * min(1 + status.place / 5, _LONGEST_HOLD)
        has_nothing_to_show = status.place == 0 and request.pieces == 1
        return math.inf if has_nothing_to_show else self._hold
