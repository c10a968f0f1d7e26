"""Places in a round, and the room's running total."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.rooms.room import OpenRoom
from webapp.store import rooms
from webapp.store.models import Member, Round


@dataclass(frozen=True)
class Place:
    """In one round, of someone who took part."""

    rank: int
    score: int
    points: int  # for the room: one, and one for each who ranks below


@dataclass(frozen=True)
class Total:
    member: Member
    rank: int
    points: int
    places: Sequence[Place | None]  # in each round


def places(room: OpenRoom, rounds: Sequence[Round]) -> list[dict[int, Place]]:
    """For each round, by member, best first."""
    keys: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for round_id, member_id, score, tiebreak in rooms.scores(room.session, [round.id for round in rounds]):
        keys[round_id][member_id] = (-score, tiebreak)
    return [_ranked(keys[round.id]) for round in rounds]


def totals(room: OpenRoom, finished: Sequence[Round]) -> list[Total]:
    """Every member, best first: by the sum, and then by the last round."""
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
