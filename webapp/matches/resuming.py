"""Which levels a player is in the middle of."""

from webapp.games.contract import AnyGame
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games
from webapp.store.models import Status

_LOOKED_AT = 500  # of the player's latest matches


def begun_by_leaderboard(site: Site, visitor: Visitor, game: AnyGame) -> dict[str, str]:
    """Their slugs. Only the last match of a level counts, since an earlier one was left for a restart."""
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        recent = games.outlines(session, player.id, game.name, _LOOKED_AT) if player else []
    latest = {each.leaderboard: each for each in reversed(recent)}
    return {
        leaderboard: each.slug
        for leaderboard, each in latest.items()
        if leaderboard and each.status == Status.PLAYING and each.last_ply
    }
