"""How an entrant stands in a race or an arena."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from webapp.matches.queries import UNFINISHED
from webapp.store.database import Session
from webapp.store.models import Contest, SavedGame, Seat

STILL_OPEN = 2**62  # as a contest's `closes_at`, until whoever runs it closes it


class Tally(NamedTuple):
    score: int  # the higher, the better
    tiebreak: int  # the lower, the better
    moved_at: int
    playing: bool  # they have a match under way
    without_gravity: bool = False  # unlike the others
    is_opponents_turn: bool = False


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
# Without the `+ 0`, PostgreSQL may read all games in order of id until it meets one of the contest.
_FIRST_ID = select(func.min(SavedGame.id + 0)).where(SavedGame.contest_id == bindparam("contest_id")).correlate(None)
# The bound leaves a player's earlier games unread, of which a pupil has thousands by the end of a year.
_IS_OWN_SEAT = (Seat.player_id == bindparam("player_id")) & (Seat.game_id >= _FIRST_ID.scalar_subquery())
_OWN_ATTEMPTS = _ATTEMPTS.where(_IS_OWN_SEAT)


def attempts_by_player(session: Session, contest: Contest) -> dict[int, list[Attempt]]:
    """Returns each player's attempts, oldest first."""
    found: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in all_attempts(session, contest):
        found[attempt.player_id].append(attempt)
    return found


def all_attempts(session: Session, contest: Contest, player_id: int | None = None) -> list[Attempt]:
    """Lists the attempts, oldest first. They are plain rows, since a race may have thousands and is counted often."""
    session.flush()
    query = _ATTEMPTS if player_id is None else _OWN_ATTEMPTS
    rows = session.connection().execute(query, {"contest_id": contest.id, "player_id": player_id})
    return [Attempt._make(row) for row in rows]


def unfinished_matches(
    session: Session, contest: Contest, player_id: int | None = None, stage: int | None = None, limit: int | None = None
) -> Sequence[SavedGame]:
    query = select(SavedGame).where(SavedGame.contest_id == contest.id, UNFINISHED).order_by(SavedGame.id)
    if player_id is not None:
        query = query.where(SavedGame.id.in_(select(Seat.game_id).where(_IS_OWN_SEAT)))
    if stage is not None:
        query = query.filter_by(stage=stage)
    return session.scalars(query.limit(limit), {"contest_id": contest.id, "player_id": player_id}).unique().all()
