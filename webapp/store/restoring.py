"""Puts a backup in the place of a SQLite site's files, whatever state they are in.

The new database and key are first made ready beside the old ones. Renaming the database is the one step that
changes the site: until then it is the old site, and from then on `finish` can complete the new one.
"""

import shutil
import sqlite3
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.store import backups
from webapp.store.files import (
    PRIVATE,
    SiteFiles,
    companions,
    connect,
    copy_database_files,
    copy_privately,
    replace_durably,
    sync_file,
    sync_folder,
    with_ending,
)
from webapp.store.locks import InUse


@dataclass(frozen=True)
class Restored:
    had_key: bool
    set_aside: Path | None  # the folder with what was replaced, if anything was


def restore(files: SiteFiles, backup: Path) -> Restored:
    """The caller holds the site's exclusive lock."""
    incoming = _incoming(files)
    _clear_incoming(files)
    try:
        key = backups.unpack(files, backup, incoming.database)
        if key:
            _write_key(incoming.key, key)
        set_aside = _retire_old_files(files, key)
        replace_durably(incoming.database, files.database)
    finally:
        _clear_incoming(files)
    return Restored(had_key=bool(key), set_aside=set_aside)


def finish(files: SiteFiles) -> None:
    """Moves a restored key into place if its database is there already. Call it before the key is read."""
    incoming = _incoming(files)
    if not incoming.database.exists():
        with suppress(FileNotFoundError):  # no key is waiting, or another server has just moved it
            replace_durably(incoming.key, files.key)


def _incoming(files: SiteFiles) -> SiteFiles:
    return SiteFiles(with_ending(files.database, ".restoring"), with_ending(files.key, ".restoring"))


def _clear_incoming(files: SiteFiles) -> None:
    """Completes a restore that has replaced the database, and drops one that has not."""
    finish(files)
    incoming = _incoming(files)
    # The key goes first, since a key without its database would be moved into place.
    for path in (incoming.key, incoming.database, *companions(incoming.database)):
        path.unlink(missing_ok=True)


def _write_key(path: Path, key: str) -> None:
    path.touch(PRIVATE)
    path.write_text(key)
    sync_file(path)
    sync_folder(path.parent)


def _retire_old_files(files: SiteFiles, new_key: str | None) -> Path | None:
    """Copies what will be replaced to a new folder, and leaves the old database with no log beside it."""
    has_database = any(path.exists() for path in (files.database, *companions(files.database)))
    loses_key = new_key and files.key.exists() and files.key.read_bytes().strip() != new_key.encode()
    if not has_database and not loses_key:
        return None

    prefix = f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=files.database.parent))
    try:
        copy_database_files(files.database, folder / files.database.name)
        if loses_key:
            copy_privately(files.key, folder / files.key.name)
        sync_folder(folder)
        _fold_in_log(files.database)
    except (OSError, InUse):
        shutil.rmtree(folder)
        raise

    for path in companions(files.database):
        path.unlink(missing_ok=True)
    sync_folder(files.database.parent)
    return folder


def _fold_in_log(database: Path) -> None:
    """Moves the WAL into the database, so that the old site is whole should the restore get no further."""
    if not database.exists():
        return
    try:
        with connect(database, timeout=2) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        # This finds those that hold no lock of ours, such as an older server or a worker that is still stopping.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise InUse(f"Another program has {database} open. Stop it first.") from error
        if error.sqlite_errorname == "SQLITE_FULL":
            raise OSError(f"The disk that holds {database} is full. Nothing was changed.") from error
        # Any other error means a damaged database, which has been copied as it was.
