"""Keeps a command away from the data folder's own SQLite file while the site is served from another database."""

from pathlib import Path

import click

from webapp.cli.running import sqlite_files
from webapp.settings import DEFAULT_DATABASE, Settings


def note_database(settings: Settings) -> None:
    """Leaves a mark in the data folder if the server's database is not the default one."""
    if _has_default_database(settings):
        _mark(settings).unlink(missing_ok=True)
    else:
        _mark(settings).touch()


def settings_for_command() -> Settings:
    """Returns the settings, unless they lack the database's URL which the server was given."""
    settings = Settings.read()
    if _has_default_database(settings) and _mark(settings).exists():
        raise click.ClickException(
            "This site was last served from another database, so nothing was done. Set ASOBIBA_DATABASE_URL as it is "
            f"set for the server. If the site no longer uses that database, delete {_mark(settings)}"
        )
    return settings


def _has_default_database(settings: Settings) -> bool:
    files = sqlite_files(settings)
    return files is not None and files.database == (settings.instance / DEFAULT_DATABASE).resolve()


def _mark(settings: Settings) -> Path:
    return settings.instance / "database_is_elsewhere"
