"""Places in a round, and the room's running total."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from webapp.contests.tally import Tally
from webapp.rooms.room import OpenRoom
from webapp.store.database import Session
from webapp.store.models import Member, Phase, Round, RoundResult

_SCORES = (
    select(RoundResult.round_id, RoundResult.member_id, RoundResult.score, RoundResult.tiebreak)
    .join(Member)
    .where(RoundResult.round_id.in_(bindparam("round_ids")), ~Member.removed)
)


@dataclass(frozen=True)
class Place:
    """A member who took part in a round has a place in it."""

    rank: int
    score: int
    points: int  # for the room: one, and one for each who ranks below


@dataclass(frozen=True)
class Total:
    member: Member
    rank: int
    points: int
    places: Sequence[Place | None]  # in each round


def finished_rounds(room: OpenRoom) -> Sequence[Round]:
    query = select(Round).filter_by(room_id=room.row.id, phase=Phase.OVER)
    return room.session.scalars(query.order_by(Round.number)).all()


def stored_tallies(session: Session, round: Round) -> dict[int, Tally]:
    """Returns each member's tally by their id, as the job last wrote it."""
    query = select(RoundResult.member_id, *(RoundResult.__table__.c[name] for name in Tally._fields))
    return {member_id: Tally(*values) for member_id, *values in session.execute(query.filter_by(round_id=round.id))}


def places(room: OpenRoom, rounds: Sequence[Round]) -> list[dict[int, Place]]:
    """Returns each round's places by member id, the best first."""
    keys: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    scores = room.session.execute(_SCORES, {"round_ids": [round.id for round in rounds]})
    for round_id, member_id, score, tiebreak in scores:
        keys[round_id][member_id] = (-score, tiebreak)
    return [_ranked(keys[round.id]) for round in rounds]


def totals(room: OpenRoom, finished: Sequence[Round]) -> list[Total]:
    """Ranks every member by their total points, and breaks ties by the last round."""
    by_round = places(room, finished)
    last = by_round[-1] if by_round else {}
    members = room.members()

    def points(member: Member) -> int:
        return sum(each[member.id].points for each in by_round if member.id in each)

    def key(member: Member) -> tuple[int, int]:
        return -points(member), last[member.id].rank if member.id in last else len(members) + 1

    order = sorted(map(key, members))
    return [
        Total(member, bisect_left(order, key(member)) + 1, points(member), [each.get(member.id) for each in by_round])
        for member in sorted(members, key=key)
    ]


def _ranked(keys: Mapping[int, tuple[int, int]]) -> dict[int, Place]:
    order = sorted(keys.values())
    return {
        id: Place(rank=bisect_left(order, key) + 1, score=-key[0], points=1 + len(order) - bisect_right(order, key))
        for id, key in sorted(keys.items(), key=lambda pair: (pair[1], pair[0]))
    }
