import os
from pathlib import Path

import click

from webapp.cli.database import migrated, plain_errors
from webapp.cli.elsewhere import settings_for_command
from webapp.cli.running import site_running, site_stopped, sqlite_files
from webapp.settings import Settings
from webapp.store import backups, restoring
from webapp.store.copying import copy_site
from webapp.store.database import Database
from webapp.store.files import SiteFiles
from webapp.store.schema import migrate


@click.command()
@click.argument("typed", metavar="FILE", type=click.Path(dir_okay=False))
def backup(typed: str) -> None:
    """Save the site's SQLite database and its key in FILE. The site can keep running."""
    file = Path(typed)
    if typed.endswith(("/", os.sep)):  # which Path drops
        raise click.ClickException(f"{typed} is a folder's name. Name a file, such as {file / 'site.sqlite'}")
    with plain_errors():
        settings = settings_for_command()
        files = _existing_files(settings)
        with site_running(settings):  # so that no restore replaces the database meanwhile
            backups.save(files, file)
    if files.key.exists():
        click.echo(f"Saved {file}. Keep it private: it holds the key that signs players' cookies.")
    else:
        click.echo(f"Saved {file} without a key, since there is none at {files.key}. Is ASOBIBA_INSTANCE right?")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.confirmation_option(prompt="Replace everything on this site with the backup?")
def restore(file: Path) -> None:
    """Replace the site's SQLite database and its key with the backup in FILE. Stop the site first."""
    with plain_errors():
        files = _files(settings_for_command())
        with site_stopped(files):
            restored = restoring.restore(files, file)
    click.echo("Restored.")
    if restored.set_aside:
        click.echo(f"What it replaced is kept in {restored.set_aside}")
    if not restored.had_key:
        click.echo(f"This backup holds no key. Players' cookies work only if {files.key} is the one from its site.")


@click.command()
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy this SQLite site into the empty PostgreSQL database at URL, and check the copy. Stop the site first."""
    with plain_errors():
        settings, target = settings_for_command(), Database(url)
        files = _existing_files(settings)
        if target.is_sqlite:
            raise click.ClickException("The target must be PostgreSQL, such as postgresql://user@host/asobiba.")
        with site_stopped(files):
            source = migrated(settings)
            migrate(target)
            copy_site(source, target, settings.secret_key(), _report_table)
    click.echo("Done. Set ASOBIBA_DATABASE_URL to the new database and start the site.")


def _report_table(table: str, rows: int) -> None:
    click.echo(f"{table}: {rows:,} rows match")


def _files(settings: Settings) -> SiteFiles:
    files = sqlite_files(settings)
    if not files:
        raise click.ClickException("This site is not on SQLite. PostgreSQL has its own tools, such as pg_dump.")
    return files


def _existing_files(settings: Settings) -> SiteFiles:
    files = _files(settings)
    if not files.database.is_file():
        raise click.ClickException(f"There is no site at {files.database}. Is ASOBIBA_INSTANCE right?")
    return files
