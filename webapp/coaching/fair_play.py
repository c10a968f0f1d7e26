"""Nobody may ask the coach about a position in which one of their own ranked or online matches stands."""

from collections.abc import Iterable

from webapp.errors import Forbidden
from webapp.games.contract import AnyGame
from webapp.matches.match import Match
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rankings.eligibility import is_ranked
from webapp.site import Site
from webapp.store import games
from webapp.store.database import Session
from webapp.store.models import Status


def match_standing_at(site: Site, visitor: Visitor, game: AnyGame, state: object) -> str | None:
    """That match's slug."""
    with site.database.read() as session:
        return next(iter(_standing_at(site, session, visitor, game, [state])), None)


def check_positions(match: Match, states: Iterable[object]) -> None:
    """A match may ask about itself, since that costs its own ranking."""
    if _standing_at(match.site, match.session, match.visitor, match.game, states) - {match.row.slug}:
        raise Forbidden("You are still playing a ranked or online game with this position. Finish that game first.")


def _standing_at(site: Site, session: Session, visitor: Visitor, game: AnyGame, states: Iterable[object]) -> set[str]:
    coach, player = game.coach, find_player(session, visitor.token)
    if not (coach and player):
        return set()
    asked = set(map(coach.position_key, states))
    # A match with a fixed problem is kept fair by spoilers instead.
    rows = games.of_player(session, player.id, game_name=game.name, status=Status.PLAYING, problem=None)
    at_stake = filter(_is_at_stake, (Match(site, session, row, visitor) for row in rows))
    return {match.row.slug for match in at_stake if coach.position_key(match.step.state) in asked}


def _is_at_stake(match: Match) -> bool:
    # Ordinary games all start from one position, which is nobody's secret.
    has_own_position = match.row.ply > 0 or match.row.contest_id is not None
    return has_own_position and (is_ranked(match) or not match.policy.hints)
