"""Queries about leaderboards."""

from collections.abc import Sequence

from sqlalchemy import delete, func, literal, select, tuple_
from sqlalchemy.orm import Session

from webapp.store.games import played_by
from webapp.store.models import Best, Player, SavedGame

_ORDER = (Best.score, Best.tiebreak, Best.achieved_at, Best.game_id)


def refresh(session: Session, player: Player, name: str, board: str) -> None:
    """Makes a player's entry their best ranked game on the board, if they have one."""
    # Two games that end at once on different servers must not both write the entry.
    session.execute(select(Player.id).filter_by(id=player.id).with_for_update(key_share=True))
    session.execute(delete(Best).filter_by(player_id=player.id, name=name, board=board))
    if player.hidden:
        return
    order = (SavedGame.score, SavedGame.tiebreak, SavedGame.updated_at, SavedGame.id)
    results = select(*order).filter_by(name=name, board=board, unranked=None)
    results = results.where(played_by(player.id), SavedGame.score.is_not(None))
    if best := session.execute(results.order_by(*order).limit(1)).first():
        entry = {column.key: value for column, value in zip(_ORDER, best, strict=True)}
        session.add(Best(player_id=player.id, name=name, board=board, **entry))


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
