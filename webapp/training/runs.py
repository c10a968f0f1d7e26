"""A run is three minutes of site time on a ladder of puzzles. Each is a match whose deadline is the run's end."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select, update

from webapp.contests import days
from webapp.live import topics
from webapp.matches import queries, site_time
from webapp.matches.match import Ending, Match
from webapp.matches.site_time import SiteTime
from webapp.matches.starting import Starter
from webapp.players.identity import Identity, identity_of
from webapp.rankings.leaderboards import is_ahead, rank_behind
from webapp.site import MINUTE, new_slug
from webapp.store.database import Session
from webapp.store.models import BestRun, Player, Run, Rung
from webapp.training import pools, tries

KIND = "run"
LENGTH = 3 * MINUTE
MOST_RUNGS = 100
_ORDER = (BestRun.sort_key, BestRun.achieved_at, BestRun.player_id)


class Entry(NamedTuple):
    rank: int | None  # None past EXACT_RANKS
    identity: Identity
    own: bool
    points: int
    achieved_at: int


def by_slug(session: Session, slug: str) -> Run | None:
    return session.scalar(select(Run).filter_by(slug=slug)) if slug.isalnum() else None


def of_match(session: Session, slug: str) -> Run | None:
    return session.scalar(select(Run).join(Rung).where(Rung.slug == slug))


def of_player(session: Session, player_id: int, game_name: str, limit: int | None = 1) -> Sequence[Run]:
    query = select(Run).filter_by(player_id=player_id, game_name=game_name)
    return session.scalars(query.order_by(Run.id.desc()).limit(limit)).all()


def start(starter: Starter) -> Match:
    """Returns the present puzzle of the player's run, which is a new one unless one is under way."""
    site, session = starter.site, starter.session
    for run in of_player(session, starter.player.id, starter.game.name):
        if not run.is_over and (row := queries.find(session, run.rungs[-1].slug)):
            return Match(site, session, row, starter.visitor)
    run = Run(
        slug=new_slug(site.rng),
        player_id=starter.player.id,
        game_name=starter.game.name,
        week=days.this_week(site, session),
        started_at=site.now(),
        ends_at=site_time.beat(site, session).reached(site.now()) + LENGTH,
    )
    session.add(run)
    return _climb(starter, run)


def _climb(starter: Starter, run: Run) -> Match:
    """The puzzle that waits in training is left out, since a run's review would give it away."""
    pool, number = pools.pool_of(starter.game), len(run.rungs)
    waiting = tries.latest(starter.session, starter.player.id, starter.game.name)
    taken = {rung.puzzle for rung in run.rungs} | {each.puzzle for each in waiting}
    unmet = [each for each in pool.puzzles().values() if each.id not in taken]
    length = min({each.length for each in unmet}, key=lambda length: abs(length - pool.length_at(number)))
    puzzle = starter.site.rng.choice([each.id for each in unmet if each.length == length])
    match = pools.start(starter, pool.deal(puzzle), KIND)
    match.row.deadline = run.ends_at
    run.rungs.append(Rung(number=number, puzzle=puzzle, slug=match.row.slug))
    return match


def go_on(match: Match, run: Run) -> None:
    """Scores the puzzle that has just ended, and deals the next if there is time for it."""
    pool, player = pools.pool_of(match.game), match.session.get_one(Player, run.player_id)
    if not match.row.ending:
        run.rungs[-1].points = points = pool.points(match.setup, match.step.state, match.row.ply)
        run.ends_at -= 0 if points else pool.seconds_for_a_miss * 1000
    has_time = match.row.ending != Ending.BELL and SiteTime.read(match.session).reached(match.now) < run.ends_at
    if has_time and len(run.rungs) < MOST_RUNGS:
        _climb(Starter.after(match, player), run)
        return
    run.is_over = True
    for period in (run.week, BestRun.ALL_TIME) if run.points else ():
        _keep_best(
            match.session,
            BestRun(
                player_id=player.id, game_name=run.game_name, period=period, sort_key=-run.points, achieved_at=match.now
            ),
        )
    topics.publish(match.session, [topics.of_run(run.slug)], match.now)


def _keep_best(session: Session, entry: BestRun) -> None:
    stored = session.get(BestRun, (entry.player_id, entry.game_name, entry.period))
    if not stored or entry.sort_key < stored.sort_key:
        session.merge(entry)


def best_points(session: Session, player_id: int, game_name: str) -> int:
    best = session.get(BestRun, (player_id, game_name, BestRun.ALL_TIME))
    return -best.sort_key if best else 0


def top_entries(session: Session, viewer: Player | None, game_name: str, period: str, limit: int) -> list[Entry]:
    """Lists the best entries, and then the viewer's own if it is further down."""
    listed = select(BestRun, Player).filter_by(game_name=game_name, period=period).join(Player).where(~Player.hidden)
    top = session.execute(listed.order_by(*_ORDER).limit(limit))
    entries = [
        Entry(rank, identity_of(player), player is viewer, -best.sort_key, best.achieved_at)
        for rank, (best, player) in enumerate(top, 1)
    ]
    if not viewer or viewer.hidden or any(entry.own for entry in entries):
        return entries
    if not (own := session.get(BestRun, (viewer.id, game_name, period))):
        return entries
    rank = rank_behind(session, listed.where(is_ahead(own, _ORDER)))
    return [*entries, Entry(rank, identity_of(viewer), True, -own.sort_key, own.achieved_at)]


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    session.execute(update(Run).filter_by(player_id=guest.id).values(player_id=account.id))
    for best in session.scalars(select(BestRun).filter_by(player_id=guest.id)).all():
        figures = {name: getattr(best, name) for name in ("game_name", "period", "sort_key", "achieved_at")}
        _keep_best(session, BestRun(player_id=account.id, **figures))
