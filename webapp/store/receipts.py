"""Queries about receipts."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects import postgresql
from sqlalchemy.orm import Session

from webapp.store.models import Receipt
from webapp.store.sql import is_sqlite

_BATCH = 2_000  # in one transaction, so that moves get their turn in between
_ADD_ON_SQLITE = "INSERT INTO receipt (id, slug, made_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
_ADD_ON_POSTGRESQL = postgresql.insert(Receipt).on_conflict_do_nothing().returning(Receipt.id)


def add(session: Session, id: str, slug: str | None, now: int) -> bool:
    """False if there is one already."""
    connection = session.connection()
    if is_sqlite(session):  # straight to the driver, since every move comes here
        return connection.exec_driver_sql(_ADD_ON_SQLITE, (id, slug, now)).rowcount == 1
    return connection.execute(_ADD_ON_POSTGRESQL, {"id": id, "slug": slug, "made_at": now}).first() is not None


def find(session: Session, id: str) -> Receipt | None:
    return session.get(Receipt, id)


def fill_in(session: Session, id: str, **outcome: str) -> None:
    session.execute(update(Receipt).filter_by(id=id).values(outcome))


def delete_some(session: Session, before: int) -> None:
    old = select(Receipt.id).where(Receipt.made_at < before).limit(_BATCH)
    session.execute(delete(Receipt).where(Receipt.id.in_(old)))
