"""Queries about what players have seen or used."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.store.models import Challenge, Mark
from webapp.store.sql import add_if_absent

Kind = Literal["spoiler", "attempt", "completed"]


def marks_of(session: Session, player_id: int) -> Sequence[Mark]:
    return session.scalars(select(Mark).filter_by(player_id=player_id).order_by(Mark.made_at)).all()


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
