"""Finds and locks players' rows.

Every transaction locks players in order of id, and before any match, so that none can deadlock.
"""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from webapp.store.database import Session
from webapp.store.models import FormerName, Member, Player, Room

# These are built once, since nearly every request asks one of them.
_BY_TOKEN = select(Player).where(Player.token == bindparam("token"))
_LOCKED_BY_TOKEN = _BY_TOKEN.with_for_update(key_share=True)


def find_player(session: Session, token: str, *, lock: bool = False) -> Player | None:
    return session.scalar(_LOCKED_BY_TOKEN if lock else _BY_TOKEN, {"token": token})


def find_player_by_slug(session: Session, slug: str, *, lock: bool = False) -> Player | None:
    query = select(Player).filter_by(slug=slug)
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def find_account(session: Session, account_name: str, *, lock: bool = False) -> Player | None:
    """An account is also found by a name that it had before an owner renamed it."""
    renamed = select(FormerName.player_id).filter_by(account_name=account_name).scalar_subquery()
    query = select(Player).where((Player.account_name == account_name) | (Player.id == renamed))
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def lock_players(session: Session, tokens: Sequence[str]) -> Sequence[Player]:
    query = select(Player).where(Player.token.in_(tokens)).order_by(Player.id)
    return session.scalars(query.with_for_update(key_share=True)).all()


def lock_players_by_id(session: Session, ids: Sequence[int]) -> Sequence[Player]:
    query = select(Player).where(Player.id.in_(ids)).order_by(Player.id)
    return session.scalars(query.with_for_update(key_share=True)).all()


def lock_rooms_of(session: Session, token: str) -> None:
    """Locks the rooms in which the player has a seat. Call it before any player is locked."""
    seats = select(Member.room_id).join(Player).where(Player.token == token)
    session.execute(select(Room.id).where(Room.id.in_(seats)).order_by(Room.id).with_for_update(key_share=True))


def players_with_generated_name(session: Session, name: str | None) -> Sequence[Player]:
    """Two players from before release 0.4 may share a made-up name."""
    return session.scalars(select(Player).filter_by(generated_name=name).order_by(Player.id)).all()
