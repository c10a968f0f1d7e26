"""Each player's best on a leaderboard, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, func, literal, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute

from webapp.games.ranking import Score
from webapp.matches.match import Match
from webapp.players.identity import Identity, identity_of
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Best, Player, Progress, SavedGame

SHOWN = 50
EXACT_RANKS = 1_000  # counting further would make a page's cost grow with the site
_ORDER = (Best.sort_key, Best.tiebreak, Best.achieved_at, Best.game_id)


@dataclass(frozen=True)
class Entry:
    rank: int | None  # None past EXACT_RANKS
    identity: Identity
    own: bool
    slug: str  # of its match
    options: Mapping[str, str]
    score: Score
    achieved_at: int


def top_entries(site: Site, visitor: Visitor, game_name: str, leaderboard: str) -> list[Entry]:
    """Lists the best entries, and then the visitor's own if it is further down."""
    with site.database.read() as session:
        top = _entries(session, game_name, leaderboard, SHOWN)
        entries = [_entry(rank, visitor.token, *found) for rank, found in enumerate(top, 1)]
        if not any(entry.own for entry in entries) and (player := find_player(session, visitor.token)):
            entries += filter(None, [own_entry(session, player, game_name, leaderboard)])
        return entries


def own_entry(session: Session, player: Player, game_name: str, leaderboard: str) -> Entry | None:
    for found in _entries(session, game_name, leaderboard, 1, player.id):
        ahead = select(Best).filter_by(game_name=game_name, leaderboard=leaderboard).where(is_ahead(found[0], _ORDER))
        return _entry(rank_behind(session, ahead), player.token, *found)
    return None


def entry_for(match: Match) -> Entry | None:
    """Returns the visitor's entry, if this match is what holds it."""
    row, player = match.row, match.player
    is_entry = select(Best.player_id).filter_by(game_id=row.id).limit(1)
    if not (player and row.leaderboard and match.session.scalar(is_entry)):
        return None
    return own_entry(match.session, player, row.game_name, row.leaderboard)


def latest_entries(
    session: Session, player: Player, game_name: str, limit: int, unless_starting: str
) -> dict[str, Entry]:
    query = select(Best.leaderboard).filter_by(player_id=player.id, game_name=game_name)
    query = query.where(~Best.leaderboard.startswith(unless_starting))
    latest = session.scalars(query.order_by(Best.achieved_at.desc()).limit(limit)).all()
    return {each: entry for each in latest if (entry := own_entry(session, player, game_name, each))}


def progress(site: Site, visitor: Visitor) -> dict[str, dict[str, int]]:
    """Returns the visitor's best scores for every game: ranked or not, and even if the match is deleted."""
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        found = best_scores(session, player.id) if player else {}
    return {game_name: found.get(game_name, {}) for game_name in site.games}


def _entry(rank: int | None, viewer: str, best: Best, player: Player, slug: str, options: Mapping[str, str]) -> Entry:
    own = player.token == viewer
    return Entry(rank, identity_of(player), own, slug, options, Score(best.score, best.tiebreak), best.achieved_at)


def _entries(
    session: Session, game_name: str, leaderboard: str, limit: int, player_id: int | None = None
) -> Sequence[tuple[Best, Player, str, dict[str, Any]]]:
    """Lists entries in order, each with its player, and its game's slug and options."""
    query = select(Best, Player, SavedGame.slug, SavedGame.options).join_from(Best, Player).join_from(Best, SavedGame)
    query = query.where(Best.game_name == game_name, Best.leaderboard == leaderboard)
    if player_id is not None:
        query = query.where(Best.player_id == player_id)
    return session.execute(query.order_by(*_ORDER).limit(limit)).all()


def is_ahead(own: object, order: Sequence[InstrumentedAttribute[Any]]) -> ColumnElement[bool]:
    """Holds for the rows that come before `own` in that order."""
    return tuple_(*order) < tuple_(*(literal(getattr(own, column.key), column.type) for column in order))


def rank_behind(session: Session, ahead: Select[*tuple[Any, ...]]) -> int | None:
    """Returns the rank that follows the query's rows, or None past EXACT_RANKS."""
    counted = ahead.with_only_columns(literal(1), maintain_column_froms=True).limit(EXACT_RANKS)
    count = session.scalars(select(func.count()).select_from(counted.subquery())).one()
    return count + 1 if count < EXACT_RANKS else None


def game_progress(session: Session, player_id: int, game_name: str) -> dict[str, int]:
    query = select(Progress.leaderboard, Progress.score).filter_by(player_id=player_id, game_name=game_name)
    return dict(session.execute(query).all())


def best_scores(session: Session, player_id: int) -> dict[str, dict[str, int]]:
    """Returns a player's best scores, by game and then by leaderboard."""
    found: dict[str, dict[str, int]] = {}
    query = select(Progress.game_name, Progress.leaderboard, Progress.score).filter_by(player_id=player_id)
    for game_name, leaderboard, score in session.execute(query):
        found.setdefault(game_name, {})[leaderboard] = score
    return found
