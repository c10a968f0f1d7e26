"""Queries about players and what they have seen or used."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.store.models import Base, Challenge, Mark, Player, Secret, SignIn

Kind = Literal["spoiler", "attempt", "completed"]


def add_if_absent(session: Session, model: type[Base], **values: Any) -> bool:
    """Whether this call added the row. Of two transactions that race, exactly one does."""
    dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
    statement = dialect.insert(model).values(**values).on_conflict_do_nothing()
    return session.execute(statement.returning(*model.__table__.primary_key)).first() is not None


def find(session: Session, token: str, *, lock: bool = False) -> Player | None:
    query = select(Player).where(Player.token == token)
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def find_account(session: Session, account_name: str) -> Player | None:
    return session.scalar(select(Player).filter_by(account_name=account_name))


def called(session: Session, name: str) -> Sequence[Player]:
    return session.scalars(select(Player).filter_by(name=name).order_by(Player.id)).all()


def claim_account_name(session: Session, player: Player, account_name: str) -> bool:
    """False if someone else has it, even someone who is taking it at this moment. The transaction must then end."""
    player.account_name = account_name
    try:
        session.flush()
    except IntegrityError:
        return False
    return True


def sign_in_of(session: Session, player: Player) -> SignIn:
    return session.get_one(SignIn, player.id, with_for_update=True)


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


def shared_secret(session: Session, fresh: str) -> str:
    add_if_absent(session, Secret, name=Secret.COOKIES, value=fresh)
    return session.get_one(Secret, Secret.COOKIES).value
