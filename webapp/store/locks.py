"""Keeps servers apart from the commands that need a SQLite site stopped.

The system releases a lock when its process ends, so a killed server leaves nothing to clear up.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from fasteners import InterProcessReaderWriterLock

from webapp.store.files import PRIVATE, SiteFiles


class InUse(Exception):
    """Another process has the site, and nothing was changed."""


@contextmanager
def shared(files: SiteFiles) -> Iterator[None]:
    """Any number of servers can hold this together."""
    lock = _lock_of(files)
    if not lock.acquire_read_lock(blocking=False):
        raise InUse("The site is being restored or copied. Start it when that has finished.")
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
