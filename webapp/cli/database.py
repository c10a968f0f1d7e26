"""Opening the site's database for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy.exc import ArgumentError

from webapp.errors import NotFound
from webapp.games.refusals import Refusal
from webapp.settings import Settings
from webapp.store.copying import BadCopy
from webapp.store.database import Database, Unavailable
from webapp.store.locks import InUse
from webapp.store.schema import TooNew, migrate


@contextmanager
def plain_errors() -> Iterator[None]:
    """What an owner can put right is a message, not a traceback."""
    try:
        yield
    except Unavailable as error:
        raise click.ClickException(f"The database is unavailable: {error}") from None
    except ArgumentError as error:
        raise click.ClickException(f"The database URL cannot be used: {error}") from None
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f'{error}. For PostgreSQL, install the project with: pip install ".[postgres]"'
        ) from None
    except NotFound:
        raise click.ClickException("There is no such game.") from None
    except (TooNew, BadCopy, InUse, Refusal, OSError) as error:
        raise click.ClickException(str(error)) from None


def migrated(settings: Settings) -> Database:
    database = Database(settings.database_url)
    migrate(database)
    return database
