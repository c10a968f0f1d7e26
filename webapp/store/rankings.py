"""Queries about leaderboards."""

from collections.abc import Sequence
from typing import cast

from sqlalchemy import delete, func, insert, literal, select, tuple_
from sqlalchemy.orm import Session

from webapp.store.games import played_by
from webapp.store.models import Best, Player, Rating, SavedGame

_ORDER = (Best.score, Best.tiebreak, Best.achieved_at, Best.game_id)

Result = tuple[int, int, int, int]  # in that order


def lock(session: Session, player_id: int) -> None:
    """Two games that end at once on different servers must not both write a player's entry or rating."""
    session.execute(select(Player.id).filter_by(id=player_id).with_for_update(key_share=True))


def best_game(session: Session, player_id: int, name: str, board: str) -> Result | None:
    order = (SavedGame.score, SavedGame.tiebreak, SavedGame.updated_at, SavedGame.id)
    results = select(*order).filter_by(name=name, board=board, unranked=None)
    results = results.where(played_by(player_id), SavedGame.score.is_not(None))
    return cast(Result | None, session.execute(results.order_by(*order).limit(1)).first())


def set_entry(session: Session, player_id: int, name: str, board: str, result: Result | None) -> None:
    session.execute(delete(Best).filter_by(player_id=player_id, name=name, board=board))
    if result:
        entry = {column.key: value for column, value in zip(_ORDER, result, strict=True)}
        session.execute(insert(Best).values(player_id=player_id, name=name, board=board, **entry))


def entries_of(session: Session, player_id: int, name: str, limit: int) -> Sequence[str]:
    """The boards of a player's latest entries."""
    query = select(Best.board).filter_by(player_id=player_id, name=name)
    return session.scalars(query.order_by(Best.achieved_at.desc()).limit(limit)).all()


def boards_played(session: Session, player_id: int) -> list[tuple[str, str]]:
    query = select(SavedGame.name, SavedGame.board).where(played_by(player_id)).distinct()
    return [(name, board) for name, board in session.execute(query) if board]


def ratings(session: Session, player_id: int, name: str, limit: int | None) -> Sequence[Rating]:
    """The latest first."""
    query = select(Rating).filter_by(player_id=player_id, name=name)
    return session.scalars(query.order_by(Rating.number.desc()).limit(limit)).all()


def entries(
    session: Session, name: str, board: str, limit: int, player_id: int | None = None
) -> Sequence[tuple[Best, Player, str]]:
    """In order, each with its player and its game's slug."""
    query = select(Best, Player, SavedGame.slug).join_from(Best, Player).join_from(Best, SavedGame)
    query = query.where(Best.name == name, Best.board == board)
    if player_id is not None:
        query = query.where(Best.player_id == player_id)
    return session.execute(query.order_by(*_ORDER).limit(limit)).all()


def count_ahead(session: Session, best: Best, at_most: int) -> int:
    own = tuple_(*(literal(getattr(best, column.key), column.type) for column in _ORDER))
    ahead = select(literal(1)).where(Best.name == best.name, Best.board == best.board, tuple_(*_ORDER) < own)
    return session.scalars(select(func.count()).select_from(ahead.limit(at_most).subquery())).one()


def personal_bests(session: Session, player_id: int, name: str) -> dict[str, int]:
    """A player's best score on each board, ranked or not."""
    query = select(SavedGame.board, func.min(SavedGame.score)).filter_by(name=name).where(played_by(player_id))
    rows = session.execute(query.group_by(SavedGame.board))
    return {board: score for board, score in rows if board is not None and score is not None}
