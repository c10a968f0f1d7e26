"""A backup of a SQLite site is one file: a copy of the database, with the cookie key in its `secret` table."""

import sqlite3
import tempfile
from pathlib import Path

from webapp.store.copying import BadCopy
from webapp.store.database import Database, Unavailable
from webapp.store.files import (
    PRIVATE,
    SiteFiles,
    connect,
    copy_database_files,
    replace_durably,
    sqlite_url,
    write_lock_file,
)
from webapp.store.models import Base, Secret
from webapp.store.schema import MigrationFailed, TooNew, migrate

UNFINISHED = "unfinished-backup-"  # begins the name of the folder in which one is being made


class _NotWhole(Exception):
    """SQLite can open the file, but it is not a whole site."""


_DAMAGE = (_NotWhole, sqlite3.Error, Unavailable, MigrationFailed)


def save(files: SiteFiles, backup: Path) -> None:
    """An earlier file at `backup` is replaced only once the new one is whole."""
    _refuse_own_file(files, backup)
    if not backup.parent.is_dir():
        raise BadCopy(f"There is no folder {backup.parent}. Make it, or name a file in another. Nothing was saved.")
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=backup.parent) as folder:
        copy = Path(folder, "backup")
        copy.touch(PRIVATE)
        try:
            _check(files.database)  # since a copy of its rows would hide some kinds of damage
            with connect(files.database) as source:
                # It is consistent beside writers, and copies only rows, so nothing that was deleted comes along.
                source.execute("VACUUM INTO ?", [str(copy)])
            _check(copy)
            if files.key.exists():
                _put_key(copy, files.key.read_text().strip())
            _make_one_file(copy)
        except _DAMAGE as error:
            raise BadCopy(f"{files.database} could not be backed up: {error}. Nothing was saved.") from error
        replace_durably(copy, backup)


def unpack(files: SiteFiles, backup: Path, database: Path) -> str | None:
    """Makes a checked, migrated `database` from a backup. Returns the key, which older backups lack."""
    _refuse_own_file(files, backup)
    copy_database_files(backup, database)
    try:
        _check(database)
        _migrate(database, "head")
        _check_tables(database)
        key = _take_key(database)
        _make_one_file(database)
    except TooNew as error:
        raise BadCopy(f"{backup} is from a newer version. Upgrade asobiba to restore it.") from error
    except _DAMAGE as error:
        raise BadCopy(f"{backup} is not a whole backup of a site: {error}. Nothing was changed.") from error
    return key


def _refuse_own_file(files: SiteFiles, backup: Path) -> None:
    if files.includes(backup):
        raise BadCopy(f"{backup} is one of the site's own files. Name another.")


def _check(database: Path) -> None:
    with connect(database) as connection:
        if "alembic_version" not in _tables(connection):
            raise _NotWhole("it holds no site")
        # SQLite reads the missing end of a last page as zeros, which can pass for data.
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        if database.stat().st_size % page_size:
            raise _NotWhole("it is cut short")
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise _NotWhole("it is damaged")


def _check_tables(database: Path) -> None:
    with connect(database) as connection:
        missing = Base.metadata.tables.keys() - _tables(connection)
    if missing:
        raise _NotWhole(f"it has no table {min(missing)}")


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _put_key(database: Path, key: str) -> None:
    with connect(database) as connection:
        revision = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    if revision == ("0001",):
        _migrate(database, "0002")  # which adds the table
    with connect(database) as connection:
        connection.execute("INSERT OR REPLACE INTO secret (name, value) VALUES (?, ?)", [Secret.COOKIES, key])


def _take_key(database: Path) -> str | None:
    """Removes the key from the database and returns it, so that a site on SQLite has its key in one place."""
    with connect(database) as connection:
        row = connection.execute("SELECT value FROM secret WHERE name = ?", [Secret.COOKIES]).fetchone()
        connection.execute("DELETE FROM secret WHERE name = ?", [Secret.COOKIES])
    return row[0] if row else None


def _migrate(database: Path, revision: str) -> None:
    try:
        migrate(Database(sqlite_url(database)), revision)
    finally:
        write_lock_file(database).unlink(missing_ok=True)


def _make_one_file(database: Path) -> None:
    with connect(database) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
