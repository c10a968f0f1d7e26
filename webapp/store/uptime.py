"""The one row that says how long the site has been out of service."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.store.models import Uptime
from webapp.store.sql import add_if_absent

_READ = select(Uptime.alive_at, Uptime.downtime)


def read(session: Session) -> tuple[int, int]:
    """When the site last took a write to show that it could, and all its downtime before that."""
    found = session.execute(_READ).first()
    return (found.alive_at, found.downtime) if found else (0, 0)


def lock(session: Session) -> Uptime:
    if found := session.get(Uptime, Uptime.ONLY, with_for_update=True):
        return found
    add_if_absent(session, Uptime, id=Uptime.ONLY, alive_at=0, downtime=0)
    return lock(session)
