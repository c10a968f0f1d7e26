"""Queries about players."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.store.models import Player, Secret
from webapp.store.sql import add_if_absent


def find(session: Session, token: str, *, lock: bool = False) -> Player | None:
    query = select(Player).where(Player.token == token)
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def find_by_slug(session: Session, slug: str, *, lock: bool = False) -> Player | None:
    query = select(Player).filter_by(slug=slug)
    return session.scalar(query.with_for_update(key_share=True) if lock else query)


def lock(session: Session, tokens: Sequence[str]) -> Sequence[Player]:
    """Those that exist. Every transaction locks players by id, and before any game, so none can deadlock."""
    query = select(Player).where(Player.token.in_(tokens)).order_by(Player.id)
    return session.scalars(query.with_for_update(key_share=True)).all()


def lock_by_id(session: Session, ids: Sequence[int]) -> Sequence[Player]:
    query = select(Player).where(Player.id.in_(ids)).order_by(Player.id)
    return session.scalars(query.with_for_update(key_share=True)).all()


def add(session: Session, token: str, name: str, browser: str | None, now: int) -> None:
    add_if_absent(session, Player, token=token, name=name, generated_name=name, browser=browser, created_at=now)


def with_generated_name(session: Session, name: str | None) -> Sequence[Player]:
    """Two players from before release 0.4 may share a made-up name."""
    return session.scalars(select(Player).filter_by(generated_name=name).order_by(Player.id)).all()


def shared_secret(session: Session, name: str, fresh: str) -> str:
    """The site's secret of that name, which is `fresh` for whoever asks first."""
    add_if_absent(session, Secret, name=name, value=fresh)
    return session.get_one(Secret, name).value
