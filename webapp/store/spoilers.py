"""Queries about the problems whose solutions a player has seen."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from webapp.store.models import SavedGame, Spoiler, Status
from webapp.store.sql import insert_into


def add(session: Session, player_id: int, game_name: str, problem: str, seen_at: int) -> None:
    """Keeps the earlier of this time and one that is there."""
    _add_all(session, [{"player_id": player_id, "game_name": game_name, "problem": problem, "seen_at": seen_at}])


def copy(session: Session, giver_id: int, taker_id: int) -> None:
    seen = select(Spoiler.game_name, Spoiler.problem, Spoiler.seen_at).filter_by(player_id=giver_id)
    if rows := [{**row._asdict(), "player_id": taker_id} for row in session.execute(seen)]:
        _add_all(session, rows)


def _add_all(session: Session, rows: list[dict[str, object]]) -> None:
    statement = insert_into(session, Spoiler)
    statement = statement.on_conflict_do_update(
        index_elements=[Spoiler.player_id, Spoiler.game_name, Spoiler.problem],
        set_={"seen_at": statement.excluded.seen_at},
        where=Spoiler.seen_at > statement.excluded.seen_at,
    )
    session.connection().execute(statement, rows)


def has_seen(session: Session, player_id: int, game_name: str, problem: str) -> bool:
    return session.get(Spoiler, (player_id, game_name, problem)) is not None


def seen_by(session: Session, player_id: int) -> Sequence[Spoiler]:
    return session.scalars(select(Spoiler).filter_by(player_id=player_id).order_by(Spoiler.seen_at)).all()


def spoiled_for(player_id: int) -> ColumnElement[bool]:
    """True of a game whose problem the player saw solved before it ended."""
    same_problem = (Spoiler.game_name == SavedGame.game_name) & (Spoiler.problem == SavedGame.problem)
    in_time = (SavedGame.status != Status.OVER) | (Spoiler.seen_at < SavedGame.updated_at)
    return select(Spoiler.player_id).where(Spoiler.player_id == player_id, same_problem, in_time).exists()
