"""Opening the site's database for a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click
from sqlalchemy.exc import ArgumentError

from webapp.cli.running import sqlite_files
from webapp.errors import NotFound
from webapp.games.refusals import Refusal
from webapp.settings import Settings
from webapp.store import locks, upgrade_backups
from webapp.store.copying import BadCopy
from webapp.store.database import Database, Unavailable
from webapp.store.files import SiteFiles
from webapp.store.locks import InUse
from webapp.store.requirements import Unsuitable
from webapp.store.schema import MigrationFailed, TooNew, migrate


@contextmanager
def plain_errors() -> Iterator[None]:
    """Shows an error that an owner can put right as a message, and not as a traceback."""
    try:
        yield
    except Unavailable as error:
        raise click.ClickException(_why_unavailable(error)) from None
    except MigrationFailed as error:
        raise click.ClickException(
            f"The database could not be brought up to date: {error}. "
            "The data is as it was, so the version of asobiba that last served it still can."
        ) from None
    except ArgumentError as error:
        raise click.ClickException(f"The database URL cannot be used: {error}") from None
    except ModuleNotFoundError as error:
        install = f'{sys.executable} -m pip install ".[postgres]"'
        raise click.ClickException(f"{error}. For PostgreSQL, run this in the project's folder: {install}") from None
    except NotFound:
        raise click.ClickException("There is no such game.") from None
    except OSError as error:
        raise click.ClickException(_why_file_failed(error)) from None
    except (TooNew, Unsuitable, BadCopy, InUse, Refusal) as error:
        raise click.ClickException(str(error)) from None


def _why_unavailable(error: Unavailable) -> str:
    cause = error.args[0]
    if isinstance(cause, OSError):
        return _why_file_failed(cause)
    if getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
        return (
            f"The site's database is damaged ({cause}), and was left as it is. "
            "Go back to a backup with the command: restore FILE"
        )
    return f"The database is unavailable: {error}"


def _why_file_failed(error: OSError) -> str:
    if not error.filename:
        return str(error)
    return (
        f"{os.fsdecode(error.filename)} cannot be used: {error.strerror}. "
        "Check that its folder exists, that this user may write there, and that the disk has room."
    )


def keep_new_files_private() -> None:
    """Lets only this user read new files, since the database holds password hashes."""
    os.umask(0o077)


def migrated(settings: Settings, *, unless_running: bool = False) -> Database:
    """With `unless_running`, it refuses to upgrade the database of a running site, which is of an earlier version."""
    database = Database(settings.database_url)
    files = sqlite_files(settings)
    back_up = _back_up_if_stopped if unless_running else _back_up
    migrate(database, before=partial(back_up, files) if files else None)
    return database


def _back_up(files: SiteFiles, revision: str) -> None:
    click.echo("Backing up the site before upgrading its database...", err=True)
    click.echo(f"The backup is {upgrade_backups.save(files, revision)}", err=True)
    click.echo(f"The site will delete it after {upgrade_backups.KEPT_FOR_DAYS} days.", err=True)


def _back_up_if_stopped(files: SiteFiles, revision: str) -> None:
    try:
        with locks.exclusive(files):
            _back_up(files, revision)
    except InUse:
        raise InUse("An earlier version of the site is running. Restart it first, so that it is upgraded.") from None
