"""Alembic's entry point. `asobiba serve` passes in a connection; the `alembic` command makes its own."""

from alembic import context
from sqlalchemy import Connection

from webapp.settings import Settings
from webapp.store.database import Database
from webapp.store.models import Base


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with Database(Settings.read().database_url).engine.connect() as own:
        if own.dialect.name == "sqlite":
            own.exec_driver_sql("PRAGMA foreign_keys = OFF")
        run(own)
        own.commit()
