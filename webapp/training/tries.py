"""Training: the puzzle that waits for a player, and what their one try at it does to their rating."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select, update

from webapp.games.contract import AnyGame
from webapp.games.refusals import Illegal
from webapp.matches import queries
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.rankings.glicko import Glicko, idle
from webapp.rankings.ratings import IDLE_PERIOD
from webapp.store.database import Session
from webapp.store.models import Player, PuzzleRating, Spoiler, TrainingTry
from webapp.training import aiming, pools

KIND = "training"
RETRY = "retry"  # the kind of any later try at a pool's puzzle


def figures(row: TrainingTry | PuzzleRating | None) -> Glicko:
    return Glicko(row.rating, row.deviation, row.volatility) if row else Glicko()


def latest(session: Session, player_id: int, game_name: str, limit: int | None = 1) -> Sequence[TrainingTry]:
    """Lists a player's tries, the latest first. It may still be waiting."""
    query = select(TrainingTry).filter_by(player_id=player_id, game_name=game_name)
    return session.scalars(query.order_by(TrainingTry.number.desc()).limit(limit)).all()


def of_match(session: Session, slug: str) -> TrainingTry | None:
    return session.scalar(select(TrainingTry).filter_by(slug=slug))


def next_puzzle(starter: Starter, theme: str | None) -> Match:
    """Returns the match of the puzzle that waits, or else of a new one."""
    session, game = starter.session, starter.game
    last = next(iter(latest(session, starter.player.id, game.name)), None)
    if last and last.is_success is None and (waiting := _still_waiting(starter, last)):
        return waiting
    now = starter.site.now()
    player = idle(figures(last), max(0, now - last.tried_at) // IDLE_PERIOD if last else 0)
    number = last.number + 1 if last else 1
    puzzle = _choose(starter, aiming.target(player, tries=number - 1), theme)
    match = pools.start(starter, pools.pool_of(game).deal(puzzle), KIND)
    key = {"player_id": starter.player.id, "game_name": game.name, "number": number}
    session.add(TrainingTry(**key, puzzle=puzzle, theme=theme, slug=match.row.slug, tried_at=now, **player._asdict()))
    return match


def _still_waiting(starter: Starter, tried: TrainingTry) -> Match | None:
    """Help elsewhere has only unranked the match, so that miss is counted here. A pruned match is dealt again."""
    row = queries.find(starter.session, tried.slug)
    if row and row.unranked:
        settle(starter.session, tried, starter.site.now(), is_success=False)
        return None
    if row:
        return Match(starter.site, starter.session, row, starter.visitor)
    match = pools.start(starter, pools.pool_of(starter.game).deal(tried.puzzle), KIND)
    tried.slug = match.row.slug
    return match


def _choose(starter: Starter, aim: float, theme: str | None) -> str:
    session, game, player_id = starter.session, starter.game, starter.player.id
    pools.add_missing_ratings(starter)
    own = select(TrainingTry).filter_by(player_id=player_id, game_name=game.name, puzzle=PuzzleRating.puzzle)
    untried = select(PuzzleRating).filter_by(game_name=game.name).where(~own.exists()).limit(1)
    if theme:
        untried = untried.where(PuzzleRating.themes.contains(theme))
    while True:
        below = session.scalar(untried.where(PuzzleRating.rating <= aim).order_by(PuzzleRating.rating.desc()))
        above = session.scalar(untried.where(PuzzleRating.rating > aim).order_by(PuzzleRating.rating))
        if not (found := aiming.choose(aim, below, above, starter.site.rng)):
            raise Illegal("You have tried every one of these puzzles. Well done!")
        problem = game.coach.problem(pools.pool_of(game).deal(found.puzzle).setup) if game.coach else None
        if not (problem and session.get(Spoiler, (player_id, game.name, problem))):
            return found.puzzle
        untried = untried.where(PuzzleRating.puzzle != found.puzzle)


def settle(session: Session, tried: TrainingTry, now: int, *, is_success: bool) -> None:
    """Moves both ratings, unless the try has been counted already. The player must be locked."""
    if tried.is_success is not None:
        return
    puzzle = session.get_one(
        PuzzleRating, (tried.game_name, tried.puzzle), with_for_update=True, populate_existing=True
    )
    player, puzzles_new = aiming.after_a_try(figures(tried), figures(puzzle), is_success=is_success)
    tried.is_success, tried.change, tried.tried_at = is_success, round(player.rating) - round(tried.rating), now
    tried.rating, tried.deviation, tried.volatility = player
    puzzle.rating, puzzle.deviation, puzzle.volatility = puzzles_new


def missed_themes(game: AnyGame, tried: Sequence[TrainingTry]) -> list[tuple[str, int, int]]:
    """Lists each theme that was missed, with how often and of how many tries, the most missed first."""
    puzzles = pools.pool_of(game).puzzles()
    counted = [(theme, each.is_success) for each in tried for theme in puzzles[each.puzzle].themes]
    met = Counter(theme for theme, is_success in counted if is_success is not None)
    missed = Counter(theme for theme, is_success in counted if is_success is False)
    return [(theme, count, met[theme]) for theme, count in missed.most_common()]


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """An account that has trained in a game keeps its own rating there."""
    trained = session.scalars(select(TrainingTry.game_name).distinct().filter_by(player_id=account.id)).all()
    guests = update(TrainingTry).filter_by(player_id=guest.id).where(TrainingTry.game_name.not_in(trained))
    session.execute(guests.values(player_id=account.id))
