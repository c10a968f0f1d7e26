"""The files that make up a SQLite site, and careful ways to write them."""

import errno
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

if sys.platform == "darwin":
    import fcntl

PRIVATE = 0o600  # they hold password hashes and the key that signs cookies


@dataclass(frozen=True)
class SiteFiles:
    database: Path
    key: Path

    @property
    def lock(self) -> Path:
        return with_ending(self.database, ".lock")

    def includes(self, file: Path) -> bool:
        own = [self.database, *companions(self.database), self.key, self.lock, write_lock_file(self.database)]
        return file.resolve() in [path.resolve() for path in own]


def sqlite_url(database: Path) -> str:
    """The path is quoted, since `%` and `?` in a folder's name mean something else in a URL."""
    return f"sqlite:///{quote(str(database))}"


def with_ending(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def write_lock_file(database: Path) -> Path:
    return with_ending(database, ".write.lock")


def companions(database: Path) -> list[Path]:
    """Returns the files that SQLite keeps beside a database, and would apply to any other that took its name."""
    return [with_ending(database, ending) for ending in ("-wal", "-shm", "-journal")]


@contextmanager
def connect(database: Path, timeout: float = 15) -> Iterator[sqlite3.Connection]:
    """Each statement commits by itself."""
    with closing(sqlite3.connect(database, timeout=timeout, isolation_level=None)) as connection:
        yield connection


def copy_database_files(source: Path, target: Path) -> None:
    """Copies byte for byte, so that it works on a damaged database and never changes the source."""
    for old, new in zip([source, *companions(source)], [target, *companions(target)], strict=True):
        if old.exists():
            copy_privately(old, new)


def copy_privately(source: Path, target: Path) -> None:
    target.touch(PRIVATE)
    shutil.copyfile(source, target)
    sync_file(target)


def replace_durably(source: Path, target: Path) -> None:
    """Even after a power cut, `target` is either the old file or the whole new one."""
    sync_file(source)
    source.replace(target)
    sync_folder(target.parent)


def sync_file(path: Path) -> None:
    with path.open("r+b", buffering=0) as file:
        if sys.platform == "darwin":  # whose `fsync` leaves the data in the disk's cache
            try:
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
                return
            except OSError as error:
                if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # as on a network's disk
                    raise
        getattr(os, "fdatasync", os.fsync)(file.fileno())


def sync_folder(path: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
