"""Connections and transactions.

On SQLite a commit only appends to the write-ahead log (WAL). The site syncs that file itself once it has released the
write lock, so that no writer waits for another's sync and many commits can share one. Others can therefore read a
change a moment before it is on disk, but whoever made it is not answered until then.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, ClassVar

from sqlalchemy import Connection, create_engine, event, false, make_url, select
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError, TimeoutError
from sqlalchemy.orm import Session, sessionmaker

from webapp.store.files import sync_file, with_ending
from webapp.store.locks import WriteLock
from webapp.store.models import Secret
from webapp.store.sql import add_if_absent

__all__ = ["Database", "Session", "Unavailable", "let_others_write"]


LOCK_WAIT = 10  # seconds without any write getting SQLite's one write lock, after which none waits for it

_ENGINE: dict[str, Any] = {
    "pool_size": 8,
    "max_overflow": 8,
    "pool_use_lifo": True,  # a SQLite connection drops its cache whenever another has written
    "hide_parameters": True,  # in errors, which are logged
}


class Unavailable(Exception):
    """The database cannot be reached, or cannot write. The request may be repeated."""


class _ThreadState(threading.local):
    shared_read: Session | None = None
    sync_is_deferred = False
    has_published = False  # since its last sync


class Database:
    # So that a PostgreSQL that has vanished gives an error instead of a wait.
    PATIENCE: ClassVar = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 15}

    PUBLISHED: ClassVar = "published"  # in a session's `info`

    def __init__(self, url: str) -> None:
        self.published = threading.Event()  # saves the wait for the next poll after a change made in this process
        self.url = make_url(url.replace("postgres://", "postgresql://", 1))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._thread = _ThreadState()
        self._locked_since: float | None = None
        self._sync_has_failed = False
        self.file = Path(self.url.database or "").resolve() if self.is_sqlite else None
        if self.file:
            self._write_lock, self._wal = WriteLock(self.file), with_ending(self.file, "-wal")
            self.engine = create_engine(self.url, **_ENGINE)
            event.listen(self.engine, "connect", _configure_sqlite)
            self._reader = sessionmaker(self.engine, expire_on_commit=False)
            event.listen(self._reader, "after_begin", _begin_reading)
        else:
            # The ping replaces connections that a restart of the database has broken.
            self.engine = create_engine(self.url, pool_pre_ping=True, connect_args=self.PATIENCE, **_ENGINE)
            snapshots = self.engine.execution_options(isolation_level="REPEATABLE READ")
            self._reader = sessionmaker(snapshots, expire_on_commit=False)
        self._writer = sessionmaker(self.engine, expire_on_commit=False)

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Gives a transaction that only reads. Inside `one_read`, every block gets the same one."""
        with self._session(self._reader, self._thread.shared_read) as session:
            yield session

    @contextmanager
    def one_read(self) -> Iterator[None]:
        """This thread's reads share one transaction until the block ends, and so see the site at one moment."""
        with self._session(self._reader) as session:
            self._thread.shared_read = session
            try:
                yield
            finally:
                self._thread.shared_read = None

    def end_shared_read(self) -> None:
        """Gives back the connection that `one_read` holds. The next read begins afresh, and sees later commits."""
        if self._thread.shared_read:
            self._thread.shared_read.close()

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Gives a transaction that is on disk once the block, or a `one_sync` around it, has ended without error."""
        self.end_shared_read()
        with self._only_writer() if self.is_sqlite else self._session(self._writer) as session:
            yield session
            session.commit()
        if session.info.get(self.PUBLISHED):
            self._thread.has_published = True
        self.sync()

    @contextmanager
    def one_sync(self) -> Iterator[None]:
        """This thread's transactions share one sync at the end of the block. Tell nobody of them before that."""
        self._thread.sync_is_deferred = True
        try:
            yield
        finally:
            self._thread.sync_is_deferred = False
        self.sync()

    def sync(self) -> None:
        """Puts on disk all that anyone has committed so far, as PostgreSQL does by itself, and wakes the streams."""
        if not self.is_sqlite or self._thread.sync_is_deferred:
            return
        try:
            with suppress(FileNotFoundError):  # the last connection has closed, and moved the WAL into the database
                sync_file(self._wal)
        except OSError as error:
            self._sync_has_failed = True
            raise Unavailable(error) from error
        if self._sync_has_failed:
            self._replace_wal()
        if self._thread.has_published:
            self._thread.has_published = False
            self.published.set()

    def agree_on_secret(self, own: str) -> str:
        """Returns the key that signs cookies. Servers that share a PostgreSQL all use that of the first."""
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
    def write_lock(self, wait: float) -> Iterator[None]:
        """On SQLite, keeps every other writer of the site out until the block ends. It waits so many seconds."""
        if not self.is_sqlite:
            yield
            return
        try:
            is_held = self._write_lock.acquire(deadline=time.monotonic() + wait)
        except OSError as error:
            raise Unavailable(error) from error
        if not is_held:
            raise Unavailable("database is locked")
        try:
            yield
        finally:
            self._write_lock.release()

    @contextmanager
    def _only_writer(self) -> Iterator[Session]:
        """All share one deadline, or in a queue behind a locked database each would wait afresh."""
        locked_since = self._locked_since = self._locked_since or time.monotonic()
        deadline = locked_since + LOCK_WAIT
        with self.write_lock(deadline - time.monotonic()), self._session(self._writer) as session:
            _begin_writing(session.connection(), deadline - time.monotonic())
            self._locked_since = None
            yield session

    def _replace_wal(self) -> None:
        """A later sync does not write what a failed one dropped, and a gap in the WAL would lose all that follows."""
        with self.write_lock(LOCK_WAIT), self._session(self._writer) as session:
            is_busy = session.connection().exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            if is_busy:
                raise Unavailable("database is locked")
            self._sync_has_failed = False

    @contextmanager
    def _session(self, new_session: Callable[[], Session], shared: Session | None = None) -> Iterator[Session]:
        try:
            with nullcontext(shared) if shared else new_session() as session:
                yield session
        except (OperationalError, InterfaceError, InternalError, TimeoutError) as error:
            self.end_shared_read()  # PostgreSQL refuses all that follows an error in the same transaction
            raise Unavailable(getattr(error, "orig", error)) from error


def let_others_write() -> None:
    """Call this between a long job's transactions, or it may take the lock again before anyone who waits."""
    time.sleep(0.005)


def _begin_reading(_session: Session, _transaction: object, connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN")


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
    connection.execute("PRAGMA synchronous = NORMAL")  # checkpoints sync, and `Database.sync` does so for commits
    connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves what is synced in the disk's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # or a deleted name would stay in the file's free pages
