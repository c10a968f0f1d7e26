"""Queries about games and their moves."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, literal, select, update
from sqlalchemy.orm import Session

from webapp.store.models import Move, Player, SavedGame, Seat

_BY_SLUG = select(SavedGame).where(SavedGame.slug == bindparam("slug"))
_LOCK = select(SavedGame.id).where(SavedGame.slug == bindparam("slug")).with_for_update(key_share=True)


def find(session: Session, slug: str, *, lock: bool = False) -> SavedGame | None:
    # A statement of its own: one that waits for a lock would still join the rows from before the wait.
    if lock and session.get_bind().dialect.name != "sqlite":
        session.execute(_LOCK, {"slug": slug})
    return session.scalars(_BY_SLUG, {"slug": slug}).unique().one_or_none()


def played_by(player_id: int) -> ColumnElement[bool]:
    return SavedGame.id.in_(select(Seat.game_id).where(Seat.player_id == player_id))


def of_player(
    session: Session,
    player_id: int,
    *,
    limit: int | None = None,
    offset: int = 0,
    unfinished: bool = False,
    **equal: object,
) -> Sequence[SavedGame]:
    """Those whose columns equal the keyword arguments, the last played first."""
    query = select(SavedGame).where(played_by(player_id)).filter_by(**equal)
    if unfinished:
        query = query.where(SavedGame.status != "over")
    query = query.order_by(SavedGame.updated_at.desc(), SavedGame.id.desc())
    return session.scalars(query.limit(limit).offset(offset)).unique().all()


def count_of_player(session: Session, player_id: int) -> int:
    return session.scalars(select(func.count(Seat.game_id.distinct())).filter_by(player_id=player_id)).one()


def unrank_unfinished(session: Session, player_id: int, reason: str, **equal: object) -> None:
    query = update(SavedGame).where(played_by(player_id), SavedGame.status != "over", SavedGame.unranked.is_(None))
    session.execute(query.filter_by(**equal).values(unranked=reason))


def overdue(session: Session, now: int) -> Sequence[str]:
    return session.scalars(select(SavedGame.slug).where(SavedGame.deadline <= now)).all()


def moves(session: Session, game_id: int, first: int, last: int) -> Sequence[Move]:
    query = select(Move).where(Move.game_id == game_id, Move.ply.between(first, last))
    return session.scalars(query.order_by(Move.ply)).all()


def add_moves(session: Session, rows: Sequence[Move]) -> None:
    """In bulk, because a long import holds the write lock meanwhile."""
    session.bulk_save_objects(rows)


def times_reached(session: Session, game: SavedGame, state: str) -> int:
    query = select(func.count()).where(Move.game_id == game.id, Move.ply <= game.ply, Move.state == state)
    return session.scalars(query).one()


def drop_undone_moves(session: Session, game: SavedGame) -> None:
    session.execute(delete(Move).where(Move.game_id == game.id, Move.ply > game.ply))


def copy_moves(session: Session, source: SavedGame, target: SavedGame) -> None:
    columns = (Move.ply, Move.text, Move.state, Move.event, Move.played_at)
    rows = select(literal(target.id), *columns).where(Move.game_id == source.id, Move.ply <= source.ply)
    session.execute(insert(Move).from_select([Move.game_id, *columns], rows))


def abandoned(session: Session, before: int) -> Sequence[int]:
    """Games with no ranked result whose players are all guests who have not played since `before`."""
    recent = select(Seat.player_id).join(SavedGame).where(SavedGame.updated_at >= before)
    present = select(Player.id).where(Player.account_name.is_not(None) | Player.id.in_(recent))
    ranked = (SavedGame.status == "over") & SavedGame.board.is_not(None) & SavedGame.unranked.is_(None)
    ranked &= SavedGame.score.is_not(None) | SavedGame.pulse.is_not(None)
    kept = select(Seat.game_id).where(Seat.player_id.in_(present))
    return session.scalars(
        select(SavedGame.id).where(SavedGame.updated_at < before, ~ranked, SavedGame.id.not_in(kept))
    ).all()


def delete_unless_played(session: Session, ids: Sequence[int], since: int) -> None:
    session.execute(delete(SavedGame).where(SavedGame.id.in_(ids), SavedGame.updated_at < since))
