from pathlib import Path

import click

from webapp.cli.database import plain_errors
from webapp.settings import Settings
from webapp.store import backups
from webapp.store.copying import copy_site
from webapp.store.database import Database
from webapp.store.schema import migrate


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the site's SQLite database to FILE. The site can keep running."""
    with plain_errors():
        settings = Settings.read()
        backups.save(_existing_sqlite(settings), file)
    click.echo(f"Saved {file}. Keep a copy of {settings.instance / 'secret_key'} too: guests' cookies depend on it.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.confirmation_option(prompt="Replace everything on this site with the backup?")
def restore(file: Path) -> None:
    """Replace the site's SQLite database with the backup in FILE. Stop the site first."""
    with plain_errors():
        backups.restore(_sqlite(Settings.read()), file)
    click.echo("Restored.")


@click.command()
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy this SQLite site into the empty PostgreSQL database at URL, and check the copy. Stop the site first."""
    with plain_errors():
        settings, target = Settings.read(), Database(url)
        source = _existing_sqlite(settings)
        if target.is_sqlite:
            raise click.ClickException("The target must be PostgreSQL, such as postgresql://user@host/asobiba.")
        migrate(source)
        migrate(target)
        copy_site(
            source, target, settings.secret_key(), lambda table, rows: click.echo(f"{table}: {rows:,} rows match")
        )
    click.echo("Done. Set ASOBIBA_DATABASE_URL to the new database and start the site.")


def _sqlite(settings: Settings) -> Database:
    database = Database(settings.database_url)
    if not database.is_sqlite:
        raise click.ClickException("This site is not on SQLite. PostgreSQL has its own tools, such as pg_dump.")
    return database


def _existing_sqlite(settings: Settings) -> Database:
    database = _sqlite(settings)
    if not Path(database.url.database or "").is_file():
        raise click.ClickException(f"There is no site at {database.url.database}. Is ASOBIBA_INSTANCE right?")
    return database
