"""An online match's clocks. The one that runs is just a stored deadline, so it outlives any server."""

from typing import TYPE_CHECKING

from werkzeug.utils import cached_property

from webapp.games.options import read_options
from webapp.games.seating import Seating
from webapp.matches.site_time import SiteTime
from webapp.store.models import Seat, Status

if TYPE_CHECKING:
    from webapp.matches.match import Match


class Clocks:
    """The clocks start once both sides have moved. Until then the deadline is that for a first move."""

    def __init__(self, match: "Match") -> None:
        self._match, self._row = match, match.row

    @cached_property
    def _time(self) -> SiteTime:
        return SiteTime.read(self._match.session)

    @property
    def started(self) -> bool:
        return self._row.ply >= len(self._row.seats)

    def left(self, moment: int) -> int | None:
        """Returns the time until the deadline, if there is one."""
        return None if self._row.deadline is None else max(0, self._row.deadline - self._time.at(moment))

    def left_to_show(self, now: int) -> int | None:
        return self.left(max(now, self._time.alive_at)) if self._row.deadline is not None else None

    def have_surely_run_out(self) -> bool:
        return self._row.deadline is not None and self._row.deadline <= self._time.settled

    def run_for(self, seat: Seat, now: int) -> None:
        if seat.time_left is not None and self._row.status == Status.PLAYING:
            allowed = seat.time_left if self.started else self._match.kind.first_move_within
            self._row.deadline = self._time.reached(now) + allowed

    def stop(self, seat: Seat, moment: int) -> None:
        left = self.left(moment)
        if self.started and left is not None and seat.time_left is not None:
            seat.time_left = min(left, seat.time_left)
        self._row.deadline = None

    def add_increment(self, seat: Seat) -> None:
        if self.started and seat.time_left is not None:
            seat.time_left += read_options(Seating, self._row.options).clock.increment
