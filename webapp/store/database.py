"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from sqlalchemy import Connection, Engine, create_engine, event, false, make_url, select
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError, TimeoutError
from sqlalchemy.orm import Session

from webapp.store.locks import WriteLock
from webapp.store.models import Secret
from webapp.store.sql import add_if_absent

__all__ = ["Database", "Session", "Unavailable", "let_others_write"]


LOCK_WAIT = 10  # seconds, in all, that a write waits for SQLite's one write lock

# Parameters are left out of errors, which are logged.
_ENGINE: dict[str, Any] = {"pool_size": 8, "max_overflow": 8, "hide_parameters": True}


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
            self.engine = self._reader = create_engine(self.url, **_ENGINE)
        else:
            # The ping replaces connections that a restart of the database has broken.
            self.engine = create_engine(self.url, pool_pre_ping=True, connect_args=self.PATIENCE, **_ENGINE)
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self.file = Path(self.url.database or "").resolve() if self.is_sqlite else None
        if self.file:
            self._write_lock = WriteLock(self.file)
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._session(self._reader) as session:
            if self.is_sqlite:
                session.connection().exec_driver_sql("BEGIN")
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is on disk once the block has ended without an exception."""
        with self._only_writer() if self.is_sqlite else self._session(self.engine) as session:
            yield session
            session.commit()
        if session.info.get(self.PUBLISHED):
            self.published.set()

    def agree_on_secret(self, own: str) -> str:
        """The key that signs cookies. Servers that share a PostgreSQL all use that of the first."""
        if self.is_sqlite:
            return own
        with self.write() as session:
            add_if_absent(session, Secret, name=Secret.COOKIES, value=own)
            return session.get_one(Secret, Secret.COOKIES).value

    def check(self) -> None:
        with self.read() as session:
            # A PostgreSQL that has turned read-only refuses even a lock on no rows.
            session.execute(select(Secret.name).where(false()).with_for_update())

    @contextmanager
    def turn_to_write(self, wait: float) -> Iterator[None]:
        """On SQLite, keeps every other writer of the site out until the block ends. It waits so many seconds."""
        if not self.is_sqlite:
            yield
            return
        try:
            has_turn = self._write_lock.acquire(deadline=time.monotonic() + wait)
        except OSError as error:
            raise Unavailable(error) from error
        if not has_turn:
            raise Unavailable("database is locked")
        try:
            yield
        finally:
            self._write_lock.release()

    @contextmanager
    def _only_writer(self) -> Iterator[Session]:
        """Time spent in the queue counts, so that if the database is locked from outside, nobody waits twice."""
        deadline = time.monotonic() + LOCK_WAIT
        with self.turn_to_write(LOCK_WAIT), self._session(self.engine) as session:
            _begin_writing(session.connection(), deadline - time.monotonic())
            yield session

    @contextmanager
    def _session(self, engine: Engine) -> Iterator[Session]:
        try:
            with Session(engine, expire_on_commit=False) as session:
                yield session
        except (OperationalError, InterfaceError, InternalError, TimeoutError) as error:
            raise Unavailable(getattr(error, "orig", error)) from error


def let_others_write() -> None:
    """Between the transactions of a long job, which would otherwise take the lock again before anyone who waits."""
    time.sleep(0.005)


def _begin_writing(connection: Connection, seconds_left: float) -> None:
    # After hardly any time in the queue the usual timeout will do, which saves a move two statements.
    if seconds_left > LOCK_WAIT - 1:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    connection.exec_driver_sql(_busy_timeout(seconds_left))
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    finally:
        connection.exec_driver_sql(_busy_timeout(LOCK_WAIT))


def _busy_timeout(seconds: float) -> str:
    return f"PRAGMA busy_timeout = {max(0, int(seconds * 1000))}"


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver would begin a transaction only at its first write
    connection.execute(_busy_timeout(LOCK_WAIT))
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the disk's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # or a deleted name would stay in the file's free pages
