"""Keeps site time going, and ends the matches whose clocks have run out."""

from contextlib import suppress

from webapp.errors import NotFound
from webapp.jobs import each_despite_errors
from webapp.matches import site_time
from webapp.matches.site_time import SiteTime
from webapp.matches.transactions import end_if_out_of_time
from webapp.players.visitor import NOBODY
from webapp.site import Site
from webapp.store import games

EVERY = 0.25  # seconds


def sweep(site: Site) -> None:
    with site.database.read() as session:
        site.clock.catch_up_with(SiteTime.read(session).alive_at)
        if not games.has_running_clock(session):
            return
    with site.database.write() as session:
        overdue = games.overdue(session, site_time.beat(site, session).settled)
    each_despite_errors(overdue, lambda slug: _end(site, slug))


def _end(site: Site, slug: str) -> None:
    with suppress(NotFound):
        end_if_out_of_time(site, NOBODY, slug)
