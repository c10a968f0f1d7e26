"""The time of day, in a form that survives a system clock which is put back, or which differs from another server's.

If the system clock is put back, this one goes on at the true rate and so gains a lead. Stored times include the lead,
which a restart drops if it is over an hour. The date comes from the system clock alone.
"""

import sys
import threading
import time
from collections.abc import Callable

_JUMP = 2_000  # a system clock that gains this much between two readings has been put forward
_PLAINLY_WRONG = 3_600_000  # a clock that is put back by more than this was not just running fast


def _system_time() -> int:
    return time.time_ns() // 1_000_000


def _ticks() -> int:
    """Returns milliseconds from a counter that nobody can set."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000  # `monotonic` stops while a laptop sleeps
    return time.monotonic_ns() // 1_000_000


class SteadyClock:
    """Follows the system clock forwards, but goes on at the true rate when that is put back. It then has a lead."""

    def __init__(self, system_time: Callable[[], int] = _system_time, ticks: Callable[[], int] = _ticks) -> None:
        self._system_time, self._ticks = system_time, ticks
        self._lock = threading.RLock()
        self._system, self._ticked = system_time(), ticks()  # at the last reading
        self._calendar = self._system
        self._lead = 0
        self._first_heartbeat: int | None = None

    def now(self) -> int:
        """Returns the time by which everything is stamped and measured. It never goes back."""
        with self._lock:
            system, ticked = self._system_time(), self._ticks()
            shown, passed = system - self._system, max(0, ticked - self._ticked)
            if shown < 0 or shown > passed + _JUMP:
                self._lead = max(0, self._lead + passed - shown)
            self._system, self._ticked = system, ticked
            if not 0 < self._calendar - system <= _PLAINLY_WRONG:
                self._calendar = system
            return system + self._lead

    def calendar_time(self) -> int:
        """Returns the time that decides which day it is. It has no lead, so days go on changing at midnight.

        It waits for a system clock that was put back a little, so that a day which has ended does not come back.
        """
        with self._lock:
            self.now()
            return self._calendar

    def catch_up_with(self, heartbeat: int) -> int:
        """Moves on to a time that the database shows a server to have reached, and returns the time now.

        A heartbeat far in the future counts only once it changes. Until then it may have been left by a clock that has
        since been put right, and following it would keep the site in the future for good.
        """
        with self._lock:
            if self._first_heartbeat is None:
                self._first_heartbeat = heartbeat
            now = self.now()
            is_left_over = heartbeat == self._first_heartbeat and heartbeat - now > _PLAINLY_WRONG
            if heartbeat <= now or is_left_over:
                return now
            self._lead += heartbeat - now
            return heartbeat
