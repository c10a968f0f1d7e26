"""Nobody may ask the coach about a position in which one of their own ranked or online matches stands."""

from collections.abc import Iterable

from webapp.errors import Forbidden
from webapp.games.contract import AnyGame
from webapp.matches.match import Match
from webapp.players.visitor import Visitor
from webapp.rankings.eligibility import is_ranked
from webapp.site import Site
from webapp.store import games, players
from webapp.store.database import Session


def match_standing_at(site: Site, visitor: Visitor, game: AnyGame, state: object) -> str | None:
    """That match's slug."""
    with site.database.read() as session:
        return _positions_at_stake(site, session, visitor, game).get(game.position_key(state))


def check_positions(match: Match, states: Iterable[object]) -> None:
    """A match may ask about itself, since that costs its own ranking."""
    at_stake = _positions_at_stake(match.site, match.session, match.visitor, match.game, besides=match.row.slug)
    if any(match.game.position_key(state) in at_stake for state in states):
        raise Forbidden("One of your ranked or online games stands here. Finish it before you analyse it.")


def _positions_at_stake(
    site: Site, session: Session, visitor: Visitor, game: AnyGame, besides: str | None = None
) -> dict[object, str]:
    player = players.find(session, visitor.token)
    rows = games.of_player(session, player.id, game_name=game.name, status="playing", problem=None) if player else ()
    matches = (Match(site, session, row, visitor) for row in rows if row.slug != besides)
    return {game.position_key(match.step.state): match.row.slug for match in matches if _is_at_stake(match)}


def _is_at_stake(match: Match) -> bool:
    # Ordinary games all start from one position, which is nobody's secret.
    has_own_position = match.row.ply > 0 or match.row.contest_id is not None
    return has_own_position and (match.row.online or is_ranked(match))
