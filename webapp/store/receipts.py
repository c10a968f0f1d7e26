"""Queries about receipts."""

from sqlalchemy import delete, select, text, update
from sqlalchemy.orm import Session

from webapp.store.models import Receipt

_BATCH = 2_000  # in one transaction, so that moves get their turn in between
_ADD = text("INSERT INTO receipt (id, slug, made_at) VALUES (:id, :slug, :now) ON CONFLICT DO NOTHING")


def add(session: Session, id: str, slug: str | None, now: int) -> bool:
    """Returns False if there is one already."""
    return session.connection().execute(_ADD, {"id": id, "slug": slug, "now": now}).rowcount == 1


def find(session: Session, id: str) -> Receipt | None:
    return session.get(Receipt, id)


def fill_in(session: Session, id: str, **outcome: str) -> None:
    session.execute(update(Receipt).filter_by(id=id).values(outcome))


def delete_some(session: Session, before: int) -> None:
    old = select(Receipt.id).where(Receipt.made_at < before).limit(_BATCH)
    session.execute(delete(Receipt).where(Receipt.id.in_(old)))
