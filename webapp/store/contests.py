"""Queries about contests and their entrants."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from webapp.store.games import UNFINISHED, played_by
from webapp.store.models import Contest, Entrant, SavedGame, Seat
from webapp.store.sql import add_if_absent


class Attempt(NamedTuple):
    """One player's seat in one of a contest's matches."""

    player_id: int
    side: str
    slug: str
    stage: int
    status: str
    last_ply: int
    winner: str | None
    ending: str | None
    score: int | None
    tiebreak: int | None
    updated_at: int


_ATTEMPTS = (
    select(Seat.player_id, Seat.side, *(SavedGame.__table__.c[name] for name in Attempt._fields[2:]))
    .join_from(SavedGame, Seat)
    .where(SavedGame.contest_id == bindparam("contest_id"), Seat.player_id.is_not(None))
    .order_by(SavedGame.id)
)
_OWN_ATTEMPTS = _ATTEMPTS.where(Seat.player_id == bindparam("player_id"))


def attempts(session: Session, contest: Contest, player_id: int | None = None) -> list[Attempt]:
    """Oldest first. They are plain rows, since a race may have thousands and is counted often."""
    session.flush()
    query = _ATTEMPTS if player_id is None else _OWN_ATTEMPTS
    rows = session.connection().execute(query, {"contest_id": contest.id, "player_id": player_id})
    return [Attempt._make(row) for row in rows]


def options_played(session: Session, contest: Contest) -> Sequence[tuple[int | None, dict[str, Any]]]:
    query = select(Seat.player_id, SavedGame.options).join_from(SavedGame, Seat)
    return session.execute(query.where(SavedGame.contest_id == contest.id)).all()


def unfinished(
    session: Session, contest: Contest, player_id: int | None = None, stage: int | None = None, limit: int | None = None
) -> Sequence[SavedGame]:
    query = select(SavedGame).where(SavedGame.contest_id == contest.id, UNFINISHED).order_by(SavedGame.id)
    if player_id is not None:
        query = query.where(played_by(player_id))
    if stage is not None:
        query = query.filter_by(stage=stage)
    return session.scalars(query.limit(limit)).unique().all()


def find(session: Session, kind: str, game_name: str, label: str) -> Contest | None:
    return session.scalar(select(Contest).filter_by(kind=kind, game_name=game_name, label=label))


def find_or_add(session: Session, kind: str, game_name: str, label: str, **values: object) -> Contest:
    """`values` count only for whoever asks first."""
    if contest := find(session, kind, game_name, label):
        return contest
    add_if_absent(session, Contest, kind=kind, game_name=game_name, label=label, **values)
    return find_or_add(session, kind, game_name, label)


def add_entrant(session: Session, contest: Contest, player_id: int, now: int) -> bool:
    """False if the player had already entered."""
    return add_if_absent(session, Entrant, contest_id=contest.id, player_id=player_id, entered_at=now)


def entrant(session: Session, contest_id: int, player_id: int) -> Entrant | None:
    return session.get(Entrant, (player_id, contest_id))


def entered_by(session: Session, player_id: int) -> Sequence[tuple[Entrant, Contest]]:
    query = select(Entrant, Contest).join(Contest).where(Entrant.player_id == player_id)
    return session.execute(query.order_by(Entrant.entered_at)).all()


def has_any(session: Session, kind: str) -> bool:
    return session.scalar(select(Contest.id).filter_by(kind=kind).limit(1)) is not None


def from_label(session: Session, kind: str, first_label: str) -> Sequence[Contest]:
    return session.scalars(select(Contest).where(Contest.kind == kind, Contest.label >= first_label)).all()


def entered_labels(session: Session, player_id: int, kind: str, game_name: str) -> dict[str, int | None]:
    """Returns each label with when the player entered it, or with None if they did not complete it in time."""
    query = select(Contest.label, Entrant.entered_at, Entrant.completed_at).join_from(Entrant, Contest)
    query = query.where(Entrant.player_id == player_id, Contest.kind == kind, Contest.game_name == game_name)
    return {label: entered_at if completed_at else None for label, entered_at, completed_at in session.execute(query)}
