"""Brings a database up to this program's schema."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DatabaseError

from webapp.store import requirements
from webapp.store.database import Database, Unavailable

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the migrations inside the package; a checkout has them beside it.
_SCRIPTS = next(path for path in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if path.is_dir())
_LOCK = 0xA50B1BA
_LONGEST_WAIT = 600  # seconds, for another process that is backing up and migrating a large site


class TooNew(Exception):
    """A later release has migrated this database."""


class MigrationFailed(Exception):
    """A migration failed, and nothing was changed."""


def migrate(database: Database, revision: str = "head", before: Callable[[str], None] | None = None) -> None:
    """Migrates in one transaction, so that servers starting together migrate once and a failure changes nothing.

    If there is an older site to migrate, `before` is called with its revision while nobody else can migrate it.
    """
    config = Config()
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    known = {script.revision for script in scripts.walk_revisions()}
    try:
        with database.write_lock(_LONGEST_WAIT), _checked_connection(database) as connection:
            if database.is_sqlite:
                # SQLite alters a table by copying and dropping it, which would cascade.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            if (found := MigrationContext.configure(connection).get_current_revision()) not in {None, *known}:
                raise TooNew(f"The database has schema {found}, which is newer than this program. Upgrade asobiba.")
            if before and found and found != scripts.get_current_head():
                before(found)
            _upgrade(connection, config, revision)
    except DatabaseError as error:
        raise Unavailable(error.orig) from error
    finally:
        database.engine.dispose()


def _checked_connection(database: Database) -> Connection:
    requirements.check(database)
    return database.engine.connect()


def _upgrade(connection: Connection, config: Config, revision: str) -> None:
    config.attributes["connection"] = connection
    try:
        command.upgrade(config, revision)
        connection.commit()
    except Exception as error:
        raise MigrationFailed(repr(getattr(error, "orig", error))) from error
