"""Queries about the matches that wait for anyone."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import Session

from webapp.store.models import Player, SavedGame, Seat, Seek, Status
from webapp.store.sql import is_sqlite

LAPSES_AFTER = 9_000  # an open page is heard from every 4 s
_LOCK = 0x5EE4  # any number that no other lock of this database has
_FAR_AHEAD = 60_000  # a seek that was seen so much later than asked for was noted by a wrong clock


def take_turns(session: Session) -> None:
    """Until the transaction ends, so that two who seek at once cannot miss each other. It comes before other locks."""
    if not is_sqlite(session):
        session.execute(select(func.pg_advisory_xact_lock(_LOCK)))


def _is_seen(since: int) -> ColumnElement[bool]:
    return Seek.seen_at.between(since + 1, since + _FAR_AHEAD)


def _standing(since: int) -> Select[Seek]:
    return select(Seek).join(SavedGame).where(_is_seen(since), SavedGame.status == Status.WAITING)


def _is_of(token: str) -> Select[int]:
    return select(Seat.game_id).join(Player).where(Player.token == token)


def of_others(session: Session, token: str, game_name: str, clock: str, since: int) -> Sequence[str]:
    """Their slugs, the longest wait first."""
    query = _standing(since).where(SavedGame.game_name == game_name, Seek.clock == clock)
    query = query.where(Seek.game_id.not_in(_is_of(token))).order_by(Seek.game_id)
    return session.scalars(query.with_only_columns(SavedGame.slug)).all()


def own(session: Session, token: str, since: int) -> SavedGame | None:
    query = _standing(since).where(Seek.game_id.in_(_is_of(token))).with_only_columns(Seek.game_id)
    game_id = session.scalar(query)
    return session.get(SavedGame, game_id) if game_id else None


def counts(session: Session, game_name: str, since: int) -> dict[str, int]:
    """By clock."""
    query = _standing(since).where(SavedGame.game_name == game_name).group_by(Seek.clock)
    return dict(session.execute(query.with_only_columns(Seek.clock, func.count())).all())


def keep(session: Session, slug: str, since: int, seen_at: int) -> None:
    game_id = select(SavedGame.id).filter_by(slug=slug).scalar_subquery()
    standing = update(Seek).where(Seek.game_id == game_id, Seek.seen_at > since, Seek.seen_at < seen_at)
    session.execute(standing.values(seen_at=seen_at))


def standing_slugs(session: Session, since: int) -> Sequence[str]:
    return session.scalars(_standing(since).with_only_columns(SavedGame.slug)).all()


def end_own(session: Session, token: str, as_of: int) -> None:
    session.execute(update(Seek).where(Seek.seen_at > as_of, Seek.game_id.in_(_is_of(token))).values(seen_at=as_of))


def end_all(session: Session, as_of: int) -> None:
    session.execute(update(Seek).where(Seek.seen_at > as_of).values(seen_at=as_of))


def lapsed_slugs(session: Session, before: int) -> Sequence[str]:
    return session.scalars(select(SavedGame.slug).join(Seek).where(Seek.seen_at < before)).all()


def remove(session: Session, game_id: int) -> bool:
    return session.scalar(delete(Seek).filter_by(game_id=game_id).returning(Seek.game_id)) is not None
