"""Saying that the site is running, and making sure that it is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import make_url

from webapp.settings import Settings
from webapp.store import locks, restoring
from webapp.store.files import SiteFiles


def sqlite_files(settings: Settings) -> SiteFiles | None:
    """Returns None for a site on another database."""
    url = make_url(settings.database_url)
    if url.get_backend_name() != "sqlite":
        return None
    return SiteFiles(Path(url.database or "").resolve(), settings.key_file)


@contextmanager
def site_running(settings: Settings) -> Iterator[None]:
    """A server or a command enters this before it reads the key or the database, and stays in it until it stops."""
    if files := sqlite_files(settings):
        with locks.shared(files):
            restoring.finish(files)
            yield
    else:
        yield


@contextmanager
def site_stopped(files: SiteFiles) -> Iterator[None]:
    """Refuses while a server runs, and keeps one from starting."""
    with locks.exclusive(files):
        restoring.finish(files)
        yield
