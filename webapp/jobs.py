"""Background work. An error ends one round of a job, and never the job."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

_RETRY = 1  # seconds, at most, after a round that failed
_STUCK_AFTER = 30  # seconds in one round
_LOG_AGAIN_AFTER = 60  # seconds

_log = logging.getLogger(__name__)


def each_despite_errors(slugs: Iterable[str], work: Callable[[str], None]) -> None:
    """Does the work for each slug, even after one fails. The errors are raised once all have been tried."""
    errors = []
    for slug in slugs:
        try:
            work(slug)
        except Exception as error:
            error.add_note(f"in {slug[:4]}...")  # enough to find it; the whole would be a link to it
            errors.append(error)
    if errors:
        raise ExceptionGroup("Some of the work failed", errors)


class Job:
    def __init__(self, name: str, work: Callable[[], None], every: float) -> None:
        self.name = name
        self._work, self._every = work, every
        self._failed = False
        self._due_at = self._log_at = time.monotonic()

    @property
    def healthy(self) -> bool:
        return not self._failed and time.monotonic() < self._due_at + _STUCK_AFTER

    def start(self) -> None:
        threading.Thread(target=self._repeat, name=self.name, daemon=True).start()

    def run_once(self) -> None:
        try:
            self._work()
        except Exception:
            if not self._failed or time.monotonic() >= self._log_at:
                _log.exception("The job “%s” failed, and will be tried again", self.name)
                self._log_at = time.monotonic() + _LOG_AGAIN_AFTER
            self._failed = True
        else:
            self._failed = False

    def _repeat(self) -> None:
        while True:
            self.run_once()
            # A failing job keeps its own pace where it can, but neither spins nor waits long.
            wait = min(self._every or _RETRY, _RETRY) if self._failed else self._every
            self._due_at = time.monotonic() + wait
            time.sleep(wait)
