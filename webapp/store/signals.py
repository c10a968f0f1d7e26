"""Tells every process when an online game changes: by LISTEN/NOTIFY, or on SQLite by a short poll."""

import threading
from collections.abc import Callable, Generator
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webapp.store.database import Database, Unavailable
from webapp.store.models import SavedGame

_CHANNEL = "asobiba"
_POLL = 0.05  # seconds, for changes made by another process

Signal = tuple[str, int]  # a game's slug and its pulse
Batches = Generator[list[Signal], None, None]


def send(session: Session, game: SavedGame, now: int) -> None:
    if session.get_bind().dialect.name == "sqlite":
        # With one writer at a time, pulses rise across all games, so a poll can ask for those after its last.
        game.pulse = max(now, _latest(session) + 1)
    else:
        game.pulse = max(now, (game.pulse or 0) + 1)
        session.execute(select(func.pg_notify(_CHANNEL, f"{game.slug} {game.pulse}")))


def receive(database: Database, watched: Callable[[], list[str]], nudged: threading.Event) -> Batches:
    """The watched games' pulses, then changes as they come. It yields at least every second; raises Unavailable."""
    return _poll(database, watched, nudged) if database.is_sqlite else _listen(database, watched)


def _latest(session: Session) -> int:
    return session.scalar(select(func.max(SavedGame.pulse))) or 0


def _pulses(database: Database, condition: Any) -> list[Signal]:
    with database.read() as session:
        return [
            (slug, pulse or 0)
            for slug, pulse in session.execute(select(SavedGame.slug, SavedGame.pulse).where(condition))
        ]


def _poll(database: Database, watched: Callable[[], list[str]], nudged: threading.Event) -> Batches:
    with database.read() as session:
        last = _latest(session)
    yield _pulses(database, SavedGame.slug.in_(watched()))
    while True:
        nudged.wait(_POLL if watched() else 1)
        nudged.clear()
        found = _pulses(database, SavedGame.pulse > last)
        last = max((pulse for _, pulse in found), default=last)
        yield found


def _listen(database: Database, watched: Callable[[], list[str]]) -> Batches:
    import psycopg  # an optional dependency

    _, arguments = database.engine.dialect.create_connect_args(database.url)
    try:
        with psycopg.connect(**{**arguments, **database.PATIENCE}, autocommit=True) as connection:
            connection.execute(f"LISTEN {_CHANNEL}")
            yield _pulses(database, SavedGame.slug.in_(watched()))
            while True:
                notices = (notice.payload.split() for notice in connection.notifies(timeout=1, stop_after=1))
                yield [(slug, int(pulse)) for slug, pulse in notices]
    except psycopg.Error as error:
        raise Unavailable(error) from error
