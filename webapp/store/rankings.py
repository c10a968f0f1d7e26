"""Queries about leaderboards, ratings and progress. A score times `sign` is the lower, the better it is."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, literal, select, tuple_, update
from sqlalchemy.orm import Session

from webapp.store.games import played_by
from webapp.store.models import Best, Player, Progress, Rating, SavedGame
from webapp.store.sql import insert_into

_ORDER = (Best.sort_key, Best.tiebreak, Best.achieved_at, Best.game_id)
_HAS_SCORED = SavedGame.score != 0  # neither no score nor a score of 0 is listed


class Result(NamedTuple):
    score: int
    sort_key: int
    tiebreak: int
    achieved_at: int
    game_id: int


def unrank(session: Session, player_id: int, reason: str, *conditions: ColumnElement[bool]) -> None:
    """The player's games that meet the conditions. One that has a reason already keeps it."""
    games = update(SavedGame).where(played_by(player_id), SavedGame.unranked.is_(None), *conditions)
    session.execute(games.values(unranked=reason).execution_options(synchronize_session="fetch"))


def best_game(session: Session, player_id: int, game_name: str, leaderboard: str, sign: int) -> Result | None:
    order = (SavedGame.score * sign, SavedGame.tiebreak, SavedGame.updated_at, SavedGame.id)
    results = select(SavedGame.score, *order).filter_by(game_name=game_name, leaderboard=leaderboard, unranked=None)
    results = results.where(played_by(player_id), _HAS_SCORED)
    found = session.execute(results.order_by(*order).limit(1)).first()
    return Result._make(found) if found else None


def set_entry(session: Session, player_id: int, game_name: str, leaderboard: str, result: Result | None) -> None:
    key = {"player_id": player_id, "game_name": game_name, "leaderboard": leaderboard}
    session.execute(delete(Best).filter_by(**key))
    if result:
        session.execute(insert(Best).values(**key, **result._asdict()))


def is_entry(session: Session, game_id: int) -> bool:
    return session.scalar(select(Best.player_id).filter_by(game_id=game_id).limit(1)) is not None


def latest_leaderboards(
    session: Session, player_id: int, game_name: str, limit: int, unless_starting: str
) -> Sequence[str]:
    query = select(Best.leaderboard).filter_by(player_id=player_id, game_name=game_name)
    query = query.where(~Best.leaderboard.startswith(unless_starting))
    return session.scalars(query.order_by(Best.achieved_at.desc()).limit(limit)).all()


def best_games(session: Session, player_id: int, game_name: str, sign: int) -> dict[str, Result]:
    """As `best_game`, for every leaderboard at once."""
    order = (SavedGame.score * sign, SavedGame.tiebreak, SavedGame.updated_at, SavedGame.id)
    place = func.row_number().over(partition_by=SavedGame.leaderboard, order_by=order).label("place")
    results = select(place, SavedGame.leaderboard, SavedGame.score, *order).filter_by(
        game_name=game_name, unranked=None
    )
    results = results.where(played_by(player_id), _HAS_SCORED, SavedGame.leaderboard.is_not(None))
    placed = results.subquery()
    rows = session.connection().execute(select(placed).where(placed.c.place == 1)).all()
    return {leaderboard: Result._make(result) for _place, leaderboard, *result in rows}


def set_entries(session: Session, player_id: int, game_name: str, results: Mapping[str, Result]) -> None:
    """In place of all that the player has in the game."""
    key = {"player_id": player_id, "game_name": game_name}
    session.execute(delete(Best).filter_by(**key))
    if rows := [{**key, "leaderboard": leaderboard, **result._asdict()} for leaderboard, result in results.items()]:
        session.connection().execute(insert(Best), rows)


def entries(
    session: Session, game_name: str, leaderboard: str, limit: int, player_id: int | None = None
) -> Sequence[tuple[Best, Player, str, dict[str, Any]]]:
    """In order, each with its player, and its game's slug and options."""
    query = select(Best, Player, SavedGame.slug, SavedGame.options).join_from(Best, Player).join_from(Best, SavedGame)
    query = query.where(Best.game_name == game_name, Best.leaderboard == leaderboard)
    if player_id is not None:
        query = query.where(Best.player_id == player_id)
    return session.execute(query.order_by(*_ORDER).limit(limit)).all()


def count_ahead(session: Session, best: Best, at_most: int) -> int:
    own = tuple_(*(literal(getattr(best, column.key), column.type) for column in _ORDER))
    same_leaderboard = (Best.game_name == best.game_name) & (Best.leaderboard == best.leaderboard)
    ahead = select(literal(1)).where(same_leaderboard, tuple_(*_ORDER) < own)
    return session.scalars(select(func.count()).select_from(ahead.limit(at_most).subquery())).one()


def ratings(session: Session, player_id: int, game_name: str, limit: int | None) -> Sequence[Rating]:
    """The latest first."""
    query = select(Rating).filter_by(player_id=player_id, game_name=game_name)
    return session.scalars(query.order_by(Rating.number.desc()).limit(limit)).all()


def add_progress(session: Session, player_id: int, game_name: str, scores: dict[str, int], sign: int) -> None:
    """Keeps the better of each score and the one that is there."""
    statement = insert_into(session, Progress)
    statement = statement.on_conflict_do_update(
        index_elements=[Progress.player_id, Progress.game_name, Progress.leaderboard],
        set_={"score": statement.excluded.score},
        where=statement.excluded.score * sign < Progress.score * sign,
    )
    key = {"player_id": player_id, "game_name": game_name}
    if rows := [{**key, "leaderboard": leaderboard, "score": score} for leaderboard, score in scores.items()]:
        session.connection().execute(statement, rows)


def game_progress(session: Session, player_id: int, game_name: str) -> dict[str, int]:
    query = select(Progress.leaderboard, Progress.score).filter_by(player_id=player_id, game_name=game_name)
    return dict(session.execute(query).all())


def progress(session: Session, player_id: int) -> dict[str, dict[str, int]]:
    """A player's best scores, by game and then by leaderboard."""
    found: dict[str, dict[str, int]] = {}
    query = select(Progress.game_name, Progress.leaderboard, Progress.score).filter_by(player_id=player_id)
    for game_name, leaderboard, score in session.execute(query):
        found.setdefault(game_name, {})[leaderboard] = score
    return found
