from pathlib import Path

import click

from webapp.cli.database import migrated, plain_errors
from webapp.settings import Settings
from webapp.store.copying import copy_site
from webapp.store.database import Database
from webapp.store.schema import migrate


@click.command()
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy this SQLite site into the empty PostgreSQL database at URL, and check the copy. Stop the site first."""
    with plain_errors():
        settings, target = Settings.read(), Database(url)
        source = _existing_sqlite(settings)
        if target.is_sqlite:
            raise click.ClickException("The target must be PostgreSQL, such as postgresql://user@host/asobiba.")
        migrated(settings)
        migrate(target)
        copy_site(
            source, target, settings.secret_key(), lambda table, rows: click.echo(f"{table}: {rows:,} rows match")
        )
    click.echo("Done. Set ASOBIBA_DATABASE_URL to the new database and start the site.")


def _existing_sqlite(settings: Settings) -> Database:
    database = Database(settings.database_url)
    if not database.is_sqlite:
        raise click.ClickException("This site is not on SQLite. PostgreSQL has its own tool: pg_dump.")
    if not Path(database.url.database or "").is_file():
        raise click.ClickException(f"There is no site at {database.url.database}. Is ASOBIBA_INSTANCE right?")
    return database
