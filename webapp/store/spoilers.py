"""Queries about the problems whose solutions a player has seen."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from webapp.store.models import SavedGame, Spoiler
from webapp.store.sql import add_if_absent


def add(session: Session, player_id: int, game_name: str, problem: str, now: int) -> None:
    add_if_absent(session, Spoiler, player_id=player_id, game_name=game_name, problem=problem, seen_at=now)


def has_seen(session: Session, player_id: int, game_name: str, problem: str) -> bool:
    return session.get(Spoiler, (player_id, game_name, problem)) is not None


def seen_by(session: Session, player_id: int) -> Sequence[Spoiler]:
    return session.scalars(select(Spoiler).filter_by(player_id=player_id).order_by(Spoiler.seen_at)).all()


def spoiled_for(player_id: int) -> ColumnElement[bool]:
    """True of a game whose problem the player saw solved before it ended."""
    same_problem = (Spoiler.game_name == SavedGame.game_name) & (Spoiler.problem == SavedGame.problem)
    in_time = (SavedGame.status != "over") | (Spoiler.seen_at < SavedGame.updated_at)
    return select(Spoiler.player_id).where(Spoiler.player_id == player_id, same_problem, in_time).exists()
