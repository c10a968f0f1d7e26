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
from webapp.store import upgrade_backups
from webapp.store.copying import BadCopy
from webapp.store.database import Database, Unavailable
from webapp.store.files import SiteFiles
from webapp.store.locks import InUse
from webapp.store.requirements import Unsuitable
from webapp.store.schema import MigrationFailed, TooNew, migrate


@contextmanager
def plain_errors() -> Iterator[None]:
    """What an owner can put right is a message, not a traceback."""
    try:
        yield
    except Unavailable as error:
        raise click.ClickException(f"The database is unavailable: {error}") from None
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
    except (TooNew, Unsuitable, BadCopy, InUse, Refusal, OSError) as error:
        raise click.ClickException(str(error)) from None


def keep_new_files_private() -> None:
    """The database holds password hashes."""
    os.umask(0o077)


def migrated(settings: Settings) -> Database:
    database = Database(settings.database_url)
    files = sqlite_files(settings)
    migrate(database, before=partial(_back_up, files) if files else None)
    return database


def _back_up(files: SiteFiles, revision: str) -> None:
    click.echo("Backing up the site before upgrading its database...", err=True)
    click.echo(f"The backup is {upgrade_backups.save(files, revision)}", err=True)
