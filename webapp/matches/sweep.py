"""Keeps site time going, and ends the matches whose clocks have run out."""

from contextlib import suppress

from sqlalchemy import select

from webapp.errors import NotFound
from webapp.jobs import each_despite_errors
from webapp.matches import site_time
from webapp.matches.site_time import SiteTime
from webapp.matches.transactions import end_if_out_of_time
from webapp.players.visitor import NOBODY
from webapp.site import Site
from webapp.store.models import SavedGame

EVERY = 0.25  # seconds


def sweep(site: Site) -> None:
    with site.database.read() as session:
        time = SiteTime.read(session)
        now = site.clock.catch_up_with(time.alive_at)
        site.downtime = now - time.at(now)
        if not session.scalar(select(SavedGame.id).where(SavedGame.deadline.is_not(None)).limit(1)):
            return
    with site.database.write() as session:
        settled = site_time.beat(site, session).settled
        overdue = session.scalars(select(SavedGame.slug).where(SavedGame.deadline <= settled)).all()
    each_despite_errors(overdue, lambda slug: _end(site, slug))


def _end(site: Site, slug: str) -> None:
    with suppress(NotFound):
        end_if_out_of_time(site, NOBODY, slug)
