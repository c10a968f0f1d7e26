"""Queries about the site's owners, and what they have done."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp.store.models import Act, Hiding, Owner, Player
from webapp.store.sql import add_if_absent


def is_owner(session: Session, token: str) -> bool:
    return session.scalar(select(Owner.player_id).join(Player).where(Player.token == token)) is not None


def owners(session: Session) -> Sequence[Player]:
    return session.scalars(select(Player).join(Owner).order_by(Player.id)).all()


def add_owner(session: Session, account: Player) -> bool:
    """False if they were one already."""
    return add_if_absent(session, Owner, player_id=account.id)


def remove_owner(session: Session, account: Player) -> bool:
    """False if they were none."""
    return session.scalar(delete(Owner).filter_by(player_id=account.id).returning(Owner.player_id)) is not None


def hiding_of(session: Session, token: str) -> Hiding | None:
    return session.scalar(select(Hiding).join(Player).where(Player.token == token))


def add_hiding(session: Session, player: Player) -> bool:
    return add_if_absent(session, Hiding, player_id=player.id, was_hidden=player.hidden)


def latest_acts(session: Session, limit: int | None, before: int | None = None, **equal: int) -> Sequence[Act]:
    query = select(Act).filter_by(**equal).order_by(Act.id.desc()).limit(limit)
    return session.scalars(query.where(Act.id < before) if before else query).all()


def delete_acts(session: Session, before: int) -> None:
    session.execute(delete(Act).where(Act.done_at < before))
