"""Queries about players and what they have seen or used."""

from datetime import date
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from webapp.store.models import Base, Challenge, Mark, Player

Kind = Literal["spoiler", "attempt", "completed"]


def add_if_absent(session: Session, model: type[Base], **values: Any) -> bool:
    """Whether this call added the row. Of two transactions that race, exactly one does."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    statement = dialect.insert(model).values(**values).on_conflict_do_nothing()
    return session.execute(statement.returning(*model.__table__.primary_key)).first() is not None


def find(session: Session, token: str, *, lock: bool = False) -> Player | None:
    query = select(Player).where(Player.token == token)
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def add_mark(session: Session, player_id: int, name: str, kind: Kind, subject: str, now: int) -> bool:
    return add_if_absent(session, Mark, player_id=player_id, name=name, kind=kind, subject=subject, made_at=now)


def has_mark(session: Session, player_id: int, name: str, kind: Kind, subject: str) -> bool:
    return session.get(Mark, (player_id, name, kind, subject)) is not None


def marked(session: Session, player_id: int, name: str, kind: Kind) -> set[str]:
    return set(session.scalars(select(Mark.subject).filter_by(player_id=player_id, name=name, kind=kind)))


def challenge_seed(session: Session, name: str, day: date, fresh: str) -> str:
    """The day's seed, which is `fresh` for whoever asks first."""
    add_if_absent(session, Challenge, name=name, day=day, seed=fresh)
    return session.get_one(Challenge, (name, day)).seed
