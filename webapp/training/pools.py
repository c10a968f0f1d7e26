"""Starting a match of a pool's puzzle, and keeping each puzzle's rating."""

from typing import Any

from sqlalchemy import func, select

from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.parts import Pool
from webapp.games.refusals import Illegal
from webapp.matches import opening
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.rankings.glicko import Glicko
from webapp.store.models import PuzzleRating
from webapp.store.sql import insert_into
from webapp.training import aiming

_SPREAD = 20  # around a first rating, so that each site deals the puzzles of one length in an order of its own


def pool_of(game: AnyGame) -> Pool[Any, Any, Any]:
    if not game.pool:
        raise Illegal("This game has no puzzles to train with.")
    return game.pool


def start(starter: Starter, deal: AnyDeal, kind: str) -> Match:
    return starter.start(opening.without_seating(starter.game, deal, kind))


def add_missing_ratings(starter: Starter) -> None:
    """Gives each puzzle its first rating, when the site's first player trains or the pool has grown."""
    session, game, pool = starter.session, starter.game, pool_of(starter.game)
    stored = select(func.count()).select_from(PuzzleRating).filter_by(game_name=game.name)
    if session.scalars(stored).one() >= len(pool.puzzles()):
        return
    rows = [
        {
            "game_name": game.name,
            "puzzle": each.id,
            "themes": " ".join(each.themes),
            "rating": pool.first_rating(each.length) + starter.site.rng.uniform(-_SPREAD, _SPREAD),
            "deviation": aiming.PUZZLES_FIRST_DEVIATION,
            "volatility": Glicko().volatility,
        }
        for each in pool.puzzles().values()
    ]
    session.connection().execute(insert_into(session, PuzzleRating).on_conflict_do_nothing(), rows)
