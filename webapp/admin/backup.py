"""A backup for an owner to download."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from webapp.admin import log
from webapp.games.refusals import Illegal
from webapp.players import accounts
from webapp.players.visitor import Visitor
from webapp.settings import Settings
from webapp.site import Site
from webapp.store import backups
from webapp.store.copying import BadCopy
from webapp.store.files import SiteFiles
from webapp.store.models import ActKind

_FOLDER_PREFIX = ".download-"

_log = logging.getLogger(__name__)


@contextmanager
def opened(site: Site, settings: Settings, by: Visitor, password: str) -> Iterator[BinaryIO]:
    """Makes a backup that lasts as long as the block. It lies in the data folder, since /tmp may be memory."""
    if not site.database.is_sqlite:
        raise Illegal("This site keeps its games in PostgreSQL. Ask whoever looks after that to back it up.")
    by = replace(by, request_id=None)  # a repeat needs the file as much as the first request did
    accounts.confirm_password(site, by, password)
    files = SiteFiles(Path(site.database.url.database or "").resolve(), settings.key_file)
    with tempfile.TemporaryDirectory(prefix=_FOLDER_PREFIX, dir=settings.instance) as folder:
        backup = Path(folder, "backup")
        with log.logged(site, by, ActKind.BACKUP):
            _save(files, backup)
        with backup.open("rb") as file:
            yield file


def discard_leftovers(settings: Settings) -> None:
    """Deletes the backups that a killed server was sending. Each is a whole copy of the site, with its key."""
    for folder in settings.instance.glob(f"{_FOLDER_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _save(files: SiteFiles, backup: Path) -> None:
    try:
        backups.save(files, backup)
    except (BadCopy, OSError) as error:
        _log.error("A backup failed: %s", error)
        raise Illegal("The backup could not be made. The overview shows why, and whether the disk is full.") from error
