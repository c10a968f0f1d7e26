"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import ClassVar

from sqlalchemy import Engine, create_engine, event, false, make_url, select
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError, TimeoutError
from sqlalchemy.orm import Session

from webapp.store.models import Secret
from webapp.store.players import shared_secret

__all__ = ["Database", "Session", "Unavailable"]


class Unavailable(Exception):
    """The database cannot be reached, or cannot write. Nothing was changed."""


class Database:
    # So that a PostgreSQL that has vanished gives an error instead of a wait.
    PATIENCE: ClassVar = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 15}

    PUBLISHED: ClassVar = "published"  # in a session's `info`

    def __init__(self, url: str) -> None:
        self.published = threading.Event()  # saves the wait for the next poll after a change made in this process
        self.url = make_url(url.replace("postgres://", "postgresql://", 1))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self.engine = self._reader = create_engine(self.url, pool_size=8, max_overflow=8)
        else:
            # The ping replaces connections that a restart of the database has broken.
            self.engine = create_engine(
                self.url, pool_size=8, max_overflow=8, pool_pre_ping=True, connect_args=self.PATIENCE
            )
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
        # SQLite's own wait for its write lock sleeps in long steps; a queue here keeps the slowest moves quick.
        self._one_writer = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._session(self._reader, "BEGIN") as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is on disk once the block has ended without an exception."""
        with self._one_writer, self._session(self.engine, "BEGIN IMMEDIATE") as session:
            yield session
            session.commit()
        if session.info.get(self.PUBLISHED):
            self.published.set()

    def agree_on_secret(self, own: str) -> str:
        """The key that signs cookies. Servers that share a PostgreSQL all use that of the first."""
        if self.is_sqlite:
            return own
        with self.write() as session:
            return shared_secret(session, Secret.COOKIES, own)

    def check(self) -> None:
        with self.read() as session:
            # A PostgreSQL that has turned read-only refuses even a lock on no rows.
            session.execute(select(Secret.name).where(false()).with_for_update())

    @contextmanager
    def _session(self, engine: Engine, sqlite_begin: str) -> Iterator[Session]:
        try:
            with Session(engine, expire_on_commit=False) as session:
                if self.is_sqlite:
                    session.connection().exec_driver_sql(sqlite_begin)
                yield session
        except (OperationalError, InterfaceError, InternalError, TimeoutError) as error:
            raise Unavailable(getattr(error, "orig", error)) from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver would begin a transaction only at its first write
    for pragma in ("busy_timeout = 15000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
