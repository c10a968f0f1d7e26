"""Queries about contests and their entrants."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.store.models import Contest, Entrant
from webapp.store.sql import add_if_absent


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


def completed_labels(session: Session, player_id: int, kind: str, game_name: str) -> set[str]:
    completed = select(Entrant.contest_id).where(Entrant.player_id == player_id, Entrant.completed_at.is_not(None))
    query = select(Contest.label).filter_by(kind=kind, game_name=game_name).where(Contest.id.in_(completed))
    return set(session.scalars(query))
