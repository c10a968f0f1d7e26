"""Makes a request safe to repeat. Its receipt is written with its change, so there is both or neither."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import delete, select, text, update

from webapp.errors import Stale
from webapp.players.visitor import Visitor
from webapp.site import DAY, Site
from webapp.store.database import Session
from webapp.store.models import Receipt

KEPT_FOR = 8 * DAY  # a day longer than a browser keeps an action that is waiting
_BATCH = 2_000  # in one transaction, so that moves get their turn in between
_ADD = text("INSERT INTO receipt (id, slug, made_at) VALUES (:id, :slug, :now) ON CONFLICT DO NOTHING")


@dataclass(frozen=True)
class Outcome:
    slug: str | None  # of the game that the request changed or started
    sign_in: str | None  # that it made
    guest: str | None  # the token of the guest whom it changed to
    room: str | None  # the slug of the room that it changed or opened
    duel: str | None  # likewise


@contextmanager
def once(site: Site, visitor: Visitor, slug: str | None = None) -> Iterator[Session]:
    """Gives a write transaction, but refuses a repeat of a request that has been carried out."""
    with site.database.write() as session:
        receipt = {"id": visitor.request_id, "slug": slug, "now": site.now()}
        if visitor.request_id and not session.connection().execute(_ADD, receipt).rowcount:
            raise _already_done()
        yield session


def refuse_repeat(site: Site, visitor: Visitor) -> None:
    """Refuses a repeat early, for work that leaves a mark before the request's own transaction begins."""
    if first_outcome(site, visitor):
        raise _already_done()


def _already_done() -> Stale:
    return Stale("That has already been done.")


def note(session: Session, visitor: Visitor, **outcome: str) -> None:
    """Adds to the request's receipt what was not known when the transaction began."""
    if visitor.request_id:
        session.execute(update(Receipt).filter_by(id=visitor.request_id).values(outcome))


def withdraw(session: Session, visitor: Visitor) -> None:
    """Takes back the receipt of a request that is refused, although its transaction commits."""
    session.execute(delete(Receipt).filter_by(id=visitor.request_id))


def find(site: Site, visitor: Visitor) -> Receipt | None:
    with site.database.read() as session:
        return session.get(Receipt, visitor.request_id) if visitor.request_id else None


def first_outcome(site: Site, visitor: Visitor) -> Outcome | None:
    """Returns what came of the visitor's request, if it has been carried out before."""
    if not (receipt := find(site, visitor)):
        return None
    site.database.sync()  # the first request may not have got so far
    return Outcome(receipt.slug, receipt.sign_in, receipt.guest, receipt.room, receipt.duel)


def discard_old(site: Site) -> None:
    with site.database.write() as session:
        old = select(Receipt.id).where(Receipt.made_at < site.now() - KEPT_FOR).limit(_BATCH)
        session.execute(delete(Receipt).where(Receipt.id.in_(old)))
