"""The backups that a SQLite site makes of itself, each before a migration."""

import glob
import shutil
from contextlib import suppress
from pathlib import Path

from webapp.store import backups
from webapp.store.copying import BadCopy
from webapp.store.files import SiteFiles

KEPT = 3
KEPT_FOR_DAYS = 30  # they hold players who have since been deleted

_FOLDER = "before-upgrade"


def save(files: SiteFiles, revision: str) -> Path:
    """The caller holds the write lock. Each schema has one backup, so that retries push no other out."""
    folder = files.database.with_name(_FOLDER)
    backup = folder / f"{files.database.stem}-{revision}.sqlite"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for unfinished in folder.glob(f"{backups.UNFINISHED}*"):  # left by a process that was killed
            shutil.rmtree(unfinished, ignore_errors=True)
        backups.save(files, backup)
    except (OSError, BadCopy) as error:
        raise BadCopy(
            f"The site was not upgraded, because it could not be backed up first: {error.__cause__ or error}. "
            f"Its data is unchanged. Check that {folder} can be written and has room for a copy of the database."
        ) from error
    earlier = _saved(files.database) - {backup}
    for oldest in sorted(earlier, reverse=True)[KEPT - 1 :]:
        oldest.unlink()
    return backup


def discard(database: Path, *, made_before: int) -> None:
    """Deletes the backups from before a time, which is in milliseconds."""
    for backup in _saved(database):
        with suppress(FileNotFoundError):  # another worker was quicker
            if backup.stat().st_mtime * 1000 < made_before:
                backup.unlink()


def _saved(database: Path) -> set[Path]:
    return set(database.with_name(_FOLDER).glob(f"{glob.escape(database.stem)}-[0-9][0-9][0-9][0-9].sqlite"))
