"""A game's overall ranking, by each player's sum of stars. Whoever reached a sum first is ahead."""

from dataclasses import dataclass

from sqlalchemy import Select, select

from webapp.games.contract import AnyGame
from webapp.players.identity import Identity, identity_of
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rankings.leaderboards import SHOWN, game_progress, is_ahead, rank_behind
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player, StarTotal

_ORDER = (StarTotal.sort_key, StarTotal.achieved_at, StarTotal.player_id)


@dataclass(frozen=True)
class StarEntry:
    rank: int | None  # None past EXACT_RANKS
    identity: Identity
    own: bool
    stars: int
    achieved_at: int


def recount(session: Session, player: Player, game: AnyGame, now: int) -> None:
    """Makes a player's total agree with their progress. The player must be locked."""
    if not game.has_stars:
        return
    sort_key = -game.total_stars(game_progress(session, player.id, game.name))
    stored = session.get(StarTotal, (player.id, game.name))
    if sort_key != (stored.sort_key if stored else 0):
        session.merge(StarTotal(player_id=player.id, game_name=game.name, sort_key=sort_key, achieved_at=now))


def top_entries(site: Site, visitor: Visitor, game_name: str) -> list[StarEntry]:
    """Lists the best entries, and then the visitor's own if it is further down."""
    with site.database.read() as session:
        top = session.execute(_listed(game_name).order_by(*_ORDER).limit(SHOWN))
        entries = [_entry(rank, visitor.token, *found) for rank, found in enumerate(top, 1)]
        if not any(entry.own for entry in entries) and (player := find_player(session, visitor.token)):
            entries += filter(None, [own_entry(session, player, game_name)])
        return entries


def own_entry(session: Session, player: Player, game_name: str) -> StarEntry | None:
    total = session.get(StarTotal, (player.id, game_name))
    if not total or player.hidden:
        return None
    rank = rank_behind(session, _listed(game_name).where(is_ahead(total, _ORDER)))
    return _entry(rank, player.token, total, player)


def _listed(game_name: str) -> Select[StarTotal, Player]:
    return select(StarTotal, Player).join(Player).where(StarTotal.game_name == game_name, ~Player.hidden)


def _entry(rank: int | None, viewer: str, total: StarTotal, player: Player) -> StarEntry:
    return StarEntry(rank, identity_of(player), player.token == viewer, -total.sort_key, total.achieved_at)
