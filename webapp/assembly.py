"""Puts the subjects together: the kinds of match, and the background jobs."""

import pkgutil
from functools import partial
from importlib import import_module

from webapp import kinds
from webapp.admin import log
from webapp.duels import pairs
from webapp.games.registry import GAMES
from webapp.jobs import Job
from webapp.live import topics
from webapp.matches import seeks, site_time, sweep
from webapp.players import receipts
from webapp.rooms import hosting, pausing, pupil_sign_in, running
from webapp.settings import Settings
from webapp.site import DAY, Site
from webapp.store import upgrade_backups
from webapp.store.database import Database

for module in pkgutil.iter_modules(kinds.__path__, f"{kinds.__name__}."):
    import_module(module.name)  # each kind registers itself


def open_site(settings: Settings, database: Database | None = None) -> Site:
    return Site(database or Database(settings.database_url), GAMES)


def start_jobs(site: Site) -> None:
    site.jobs = [
        Job("end games on time", partial(sweep.sweep, site), every=sweep.EVERY),
        Job("keep rounds going", partial(running.tick, site), every=running.EVERY),
        Job("tend seeks", partial(seeks.tend, site), every=seeks.EVERY),
        Job("pass changes to streams", site.streams.relay, every=0),
        Job("close idle rooms, and discard old data", partial(tidy, site), every=10),
    ]
    for job in site.jobs:
        job.start()


def tidy(site: Site) -> None:
    receipts.discard_old(site)
    log.discard_old(site)
    pausing.end_forgotten(site)
    hosting.close_idle(site)
    pairs.drop_old_invitations(site)
    pupil_sign_in.drop_old_requests(site)
    with site.database.write() as session:
        topics.delete_quiet(session, since=site.now() - 30 * DAY)
        site_time.beat(site, session)  # so that servers agree on the time even while no clock runs
    if file := site.database.file:
        upgrade_backups.discard(file, made_before=site.clock.calendar_time() - upgrade_backups.KEPT_FOR_DAYS * DAY)
