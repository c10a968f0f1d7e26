"""Backups of a SQLite site, by SQLite's own backup interface, which takes a consistent copy beside writers."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from webapp.store.copying import BadCopy
from webapp.store.database import Database


def save(database: Database, file: Path) -> None:
    """An earlier backup at `file` is replaced only once the new one is whole."""
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        fresh = Path(folder, "backup")
        fresh.touch(0o600)
        with _open(_path(database, besides=file)) as live, _open(fresh) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
        fresh.replace(file)


def restore(database: Database, file: Path) -> None:
    """Copying the file by hand would leave the old write-ahead log to be applied to it."""
    path = _path(database, besides=file)
    with _open(file) as copy:
        is_site = copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
        if not is_site or copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise BadCopy(f"{file} is not a whole backup of a site.")
        with _open(path) as live:
            copy.backup(live)


def _path(database: Database, besides: Path) -> Path:
    path = Path(database.url.database or "")
    if path.resolve() == besides.resolve():
        raise BadCopy(f"{besides} is the site's own database. Name another file.")
    return path


@contextmanager
def _open(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=15)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise BadCopy(f"{path}: {error}") from error
