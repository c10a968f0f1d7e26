"""Tells every process when a topic changes: by LISTEN/NOTIFY, or on SQLite by a short poll."""

from collections.abc import Callable, Collection, Generator

from sqlalchemy import ColumnElement, bindparam, delete, func, select, text
from sqlalchemy.orm import Session

from webapp.store.database import Database, Unavailable
from webapp.store.models import Topic
from webapp.store.sql import is_sqlite

_CHANNEL = "asobiba"
_POLL = 0.05  # seconds, for changes made by another process

# With one writer at a time, pulses rise across all topics, so a poll can ask for those after its last.
_RAISE_ON_SQLITE = text(
    "INSERT INTO topic (name, pulse) VALUES (:name, max(:now, coalesce((SELECT max(pulse) FROM topic), 0) + 1))"
    " ON CONFLICT (name) DO UPDATE SET pulse = excluded.pulse"
)
_RAISE_ON_POSTGRESQL = text(
    "INSERT INTO topic (name, pulse) VALUES (:name, :now)"
    " ON CONFLICT (name) DO UPDATE SET pulse = greatest(excluded.pulse, topic.pulse + 1)"
    f" RETURNING pg_notify('{_CHANNEL}', name || ' ' || pulse)"
)
_PULSE = select(Topic.pulse).where(Topic.name == bindparam("name"))

Pulses = dict[str, int]  # by topic
Batches = Generator[Pulses, None, None]


def publish(session: Session, names: Collection[str], now: int) -> None:
    """Listeners hear of it once the transaction has committed."""
    statement = _RAISE_ON_SQLITE if is_sqlite(session) else _RAISE_ON_POSTGRESQL
    session.connection().execute(statement, [{"name": name, "now": now} for name in sorted(names)])
    session.info[Database.PUBLISHED] = True


def pulse_of(session: Session, name: str) -> int:
    return session.connection().scalar(_PULSE, {"name": name}) or 0


def pulses_of(database: Database, names: Collection[str]) -> Pulses:
    return dict.fromkeys(names, 0) | _pulses(database, Topic.name.in_(names))


def delete_quiet(session: Session, since: int) -> None:
    """A pulse is never below the time, so one that starts again from nothing still rises."""
    session.execute(delete(Topic).where(Topic.pulse < since))


def receive(database: Database, watched: Callable[[], list[str]]) -> Batches:
    """The watched topics' pulses, then changes as they come. It yields at least every second; raises Unavailable."""
    return _poll(database, watched) if database.is_sqlite else _listen(database, watched)


def _pulses(database: Database, condition: ColumnElement[bool]) -> Pulses:
    with database.read() as session:
        return dict(session.execute(select(Topic.name, Topic.pulse).where(condition)).all())


def _poll(database: Database, watched: Callable[[], list[str]]) -> Batches:
    with database.read() as session:
        last = session.scalar(select(func.max(Topic.pulse))) or 0
    yield pulses_of(database, watched())
    while True:
        database.published.wait(_POLL if watched() else 0.5)
        database.published.clear()
        found = _pulses(database, Topic.pulse > last)
        last = max(found.values(), default=last)
        yield found


def _listen(database: Database, watched: Callable[[], list[str]]) -> Batches:
    import psycopg  # an optional dependency

    _, arguments = database.engine.dialect.create_connect_args(database.url)
    try:
        with psycopg.connect(**{**arguments, **database.PATIENCE}, autocommit=True) as connection:
            connection.execute(f"LISTEN {_CHANNEL}")
            yield pulses_of(database, watched())
            while True:
                notices = (notice.payload.split() for notice in connection.notifies(timeout=1, stop_after=1))
                yield {name: int(pulse) for name, pulse in notices}
    except psycopg.Error as error:
        raise Unavailable(error) from error
