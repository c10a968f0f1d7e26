"""The audit log, which says what each owner did and when."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select

from webapp.contests import days
from webapp.players import receipts
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import DAY, Site
from webapp.store.database import Session
from webapp.store.models import Act, ActKind, Player

KEPT_FOR = 365 * DAY


class Line(NamedTuple):
    id: int
    when: datetime  # in the site's time zone
    owner_name: str | None  # None for a command
    kind: ActKind
    subject: str


def add(site: Site, session: Session, by: Visitor, kind: ActKind, subject: str, about: Player | None = None) -> None:
    """Adds a line to the log, within the transaction of the act itself."""
    owner = find_player(session, by.token)
    player = find_player(session, about.token, lock=True) if about else None
    session.add(
        Act(
            kind=kind,
            subject=subject,
            player_id=player.id if player else None,
            owner_id=owner.id if owner else None,
            owner_name=owner.name if owner else None,
            done_at=site.now(),
        )
    )


@contextmanager
def logged(site: Site, by: Visitor, kind: ActKind, subject: str = "", about: Player | None = None) -> Iterator[None]:
    """Logs an act that has transactions of its own. If it is cut short it has no receipt, so it can be sent again."""
    receipts.refuse_repeat(site, by)
    yield
    with receipts.once(site, by) as session:
        add(site, session, by, kind, subject, about)


def latest(site: Site, limit: int, before: int | None = None) -> Sequence[Line]:
    newest = select(Act).order_by(Act.id.desc()).limit(limit)
    with site.database.read() as session:
        zone = days.time_zone(session)
        acts = session.scalars(newest.where(Act.id < before) if before else newest).all()
    return [
        Line(act.id, datetime.fromtimestamp(act.done_at / 1000, zone), act.owner_name, ActKind(act.kind), act.subject)
        for act in acts
    ]


def discard_old(site: Site) -> None:
    with site.database.write() as session:
        session.execute(delete(Act).where(Act.done_at < site.now() - KEPT_FOR))
