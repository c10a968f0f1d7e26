"""Queries about accounts: their names, passwords and sign-ins."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from webapp.store.models import FormerName, Password, PasswordAttempts, Player, SignIn
from webapp.store.sql import add_if_absent

_STRANGERS = ""  # stands for every browser that has never signed in to the account
_SIGN_IN = (
    select(Player.token, SignIn.former_token, SignIn.ended, Player.account_name.is_(None))
    .join(SignIn)
    .where(SignIn.id == bindparam("id"))
)


class FoundSignIn(NamedTuple):
    token: str  # its player's
    former_token: str | None
    ended: bool
    is_pupil: bool


def find(session: Session, account_name: str, *, lock: bool = False) -> Player | None:
    """By its name, or by one that it had before an owner renamed it."""
    renamed = select(FormerName.player_id).filter_by(account_name=account_name).scalar_subquery()
    query = select(Player).where((Player.account_name == account_name) | (Player.id == renamed))
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def claim_name(session: Session, player: Player, account_name: str) -> bool:
    """False if someone else has it, even someone who is taking it at this moment. The transaction must then end."""
    player.account_name = account_name
    try:
        session.flush()
    except IntegrityError:
        return False
    former = session.get(FormerName, account_name)
    return not former or former.player_id == player.id


def keep_name(session: Session, account: Player) -> None:
    """Its present name goes on signing in, whatever it is called next."""
    add_if_absent(session, FormerName, account_name=account.account_name, player_id=account.id)


def former_names(session: Session, account: Player) -> list[str]:
    return sorted(session.scalars(select(FormerName.account_name).filter_by(player_id=account.id)))


def forget_former_names(session: Session, account: Player) -> None:
    session.execute(delete(FormerName).filter_by(player_id=account.id))


def password_of(session: Session, account: Player) -> Password:
    return session.get_one(Password, account.id)


def attempts_from(session: Session, account: Player, browser: str) -> PasswordAttempts:
    """The browser's own count if it has signed in before, and otherwise the one that all strangers share."""
    if own := session.get(PasswordAttempts, (account.id, browser)):
        return own
    add_if_absent(session, PasswordAttempts, player_id=account.id, browser=_STRANGERS)
    return session.get_one(PasswordAttempts, (account.id, _STRANGERS))


def forget_attempts(session: Session, account: Player) -> None:
    session.execute(update(PasswordAttempts).filter_by(player_id=account.id).values(failures=0, locked_until=0))


def add_sign_in(session: Session, id: str, player: Player, browser: str, now: int, **details: object) -> None:
    add_if_absent(session, SignIn, id=id, player_id=player.id, made_at=now, **details)
    if player.account_name:
        add_if_absent(session, PasswordAttempts, player_id=player.id, browser=browser)


def find_sign_in(session: Session, id: str) -> FoundSignIn | None:
    found = session.execute(_SIGN_IN, {"id": id}).first()
    return FoundSignIn(*found) if found else None


def was_handed_on(session: Session, token: str) -> bool:
    """It reads every sign-in, so it is for a rare page."""
    return session.scalar(select(SignIn.id).filter_by(former_token=token).limit(1)) is not None


def was_guest(session: Session, account: Player, token: str) -> bool:
    return session.scalar(select(SignIn.id).filter_by(player_id=account.id, former_token=token).limit(1)) is not None


def sign_in_times(session: Session, account: Player) -> list[int]:
    return list(session.scalars(select(SignIn.made_at).filter_by(player_id=account.id).order_by(SignIn.made_at)))


def end_sign_in(session: Session, id: str) -> None:
    session.execute(update(SignIn).filter_by(id=id).values(ended=True))


def delete_sign_ins(session: Session, account: Player) -> None:
    session.execute(delete(SignIn).filter_by(player_id=account.id))
