"""Puts the subjects together: who listens to a match, and which jobs run."""

from functools import partial

from webapp.admin import log
from webapp.coaching import set_positions, spoilers
from webapp.contests import attempts, race
from webapp.games.registry import GAMES
from webapp.jobs import Job
from webapp.live import topics
from webapp.making import plays
from webapp.matches import seeks, signals, site_time, sweep
from webapp.players import receipts
from webapp.rankings import eligibility, marks, ratings, results
from webapp.rooms import fairness, hosting, running
from webapp.settings import Settings
from webapp.site import DAY, Site
from webapp.store import upgrade_backups
from webapp.store.database import Database

# Listeners are called in this order.
signals.started.connect(eligibility.on_started, spoilers.on_started, plays.on_started)
signals.started.connect(fairness.check_set_position, set_positions.on_started)
signals.imported.connect(eligibility.on_imported)
signals.copied.connect(attempts.on_copied, eligibility.on_copied)
signals.seated.connect(eligibility.on_seated, ratings.on_seated, seeks.on_seated)
signals.moving.connect(fairness.check_move)
signals.moved.connect(fairness.check_set_position, set_positions.on_moved, race.on_moved)
signals.taken_back.connect(eligibility.on_taken_back)
signals.gravity_stopped.connect(eligibility.on_gravity_stopped)
signals.finished.connect(eligibility.on_finished, results.score, attempts.on_finished, results.record, ratings.rate)
signals.finished.connect(marks.on_finished, fairness.on_finished, plays.on_finished)
signals.deleting.connect(ratings.keep_rated_game, fairness.check_delete)
signals.left.connect(results.on_left)
signals.showing_board.connect(fairness.check_board, attempts.check_board, spoilers.check_board)
signals.giving_help.connect(fairness.check_help)
signals.showing_moves.connect(spoilers.check_moves)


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
    hosting.close_idle(site)
    with site.database.write() as session:
        topics.delete_quiet(session, since=site.now() - 30 * DAY)
        site_time.beat(site, session)  # so that servers agree on the time even while no clock runs
    if file := site.database.file:
        upgrade_backups.discard(file, made_before=site.clock.calendar_time() - upgrade_backups.KEPT_FOR_DAYS * DAY)
