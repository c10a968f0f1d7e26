"""Locks between the processes of a SQLite site: one for taking turns to write, and one for having the site alone.

The system releases a lock when its process ends, so a killed server leaves nothing to clear up.
"""

import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fasteners import InterProcessLock, InterProcessReaderWriterLock
from werkzeug.utils import cached_property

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
        """The lock's file stays open. The library's `acquire` would open it each time, which is slow."""
        self._file.touch(PRIVATE)
        lock = InterProcessLock(self._file)
        lock.lockfile = self._file.open("a")
        weakref.finalize(self, lock.lockfile.close)
        return lock

    def acquire(self, deadline: float) -> bool:
        """Returns False if the lock has not come free by the deadline."""
        if not self._among_threads.acquire(timeout=max(0, deadline - time.monotonic())):
            return False
        is_held = False
        try:
            while not (is_held := _try_to_lock(self._among_processes)) and time.monotonic() < deadline:
                time.sleep(_RETRY)
        finally:
            if not is_held:
                self._among_threads.release()
        return is_held

    def release(self) -> None:
        try:
            self._among_processes.unlock()
        finally:
            self._among_threads.release()


def _try_to_lock(lock: InterProcessLock) -> bool:
    try:
        lock.trylock()
    except (BlockingIOError, PermissionError):  # another process has it
        return False
    return True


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
