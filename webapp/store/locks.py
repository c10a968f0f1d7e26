"""Locks between the processes of a SQLite site: one for taking turns to write, and one for having the site alone.

The system releases a lock when its process ends, so a killed server leaves nothing to clear up.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from fasteners import InterProcessLock, InterProcessReaderWriterLock

from webapp.store.files import PRIVATE, SiteFiles, write_lock_file

_RETRY = 0.001  # seconds between tries at a lock that another process holds


class InUse(Exception):
    """Another process has the site, and nothing was changed."""


class WriteLock:
    """Makes a database's writers take turns, whichever thread or process they are in.

    SQLite's own lock is not enough. A commit goes on to a checkpoint after releasing it, and before SQLite 3.51.3 a
    write at that moment could damage the database.
    """

    def __init__(self, database: Path) -> None:
        # Threads queue for the first, which keeps the slowest moves quick. A file's lock does not tell them apart.
        self._among_threads = threading.Lock()
        self._file = write_lock_file(database)

    @cached_property
    def _among_processes(self) -> InterProcessLock:
        self._file.touch(PRIVATE)
        return InterProcessLock(self._file)

    def acquire(self, deadline: float) -> bool:
        """Returns False if the turn has not come by the deadline."""
        with ExitStack() as unless_acquired:
            if not self._among_threads.acquire(timeout=_seconds_until(deadline)):
                return False
            unless_acquired.callback(self._among_threads.release)
            if not self._among_processes.acquire(timeout=_seconds_until(deadline), delay=_RETRY, max_delay=_RETRY):
                return False
            unless_acquired.pop_all()
            return True

    def release(self) -> None:
        try:
            self._among_processes.release()
        finally:
            self._among_threads.release()


def _seconds_until(deadline: float) -> float:
    return max(0, deadline - time.monotonic())


@contextmanager
def shared(files: SiteFiles) -> Iterator[None]:
    """Any number of servers and commands can hold this together."""
    lock = _lock_of(files)
    if not lock.acquire_read_lock(blocking=False):
        raise InUse("The site is being restored or copied. Try again when that has finished.")
    try:
        yield
    finally:
        lock.release_read_lock()


@contextmanager
def exclusive(files: SiteFiles) -> Iterator[None]:
    lock = _lock_of(files)
    if not lock.acquire_write_lock(blocking=False):
        raise InUse("The site is running, or is being restored or copied. Stop it first.")
    try:
        yield
    finally:
        lock.release_write_lock()


def _lock_of(files: SiteFiles) -> InterProcessReaderWriterLock:
    files.lock.touch(PRIVATE)
    return InterProcessReaderWriterLock(files.lock)
