"""A room's teams, which are numbered from 1. While a room has teams, every member is in one.

During a round a member's score counts for the team that they are in now. When it ends, the teams' scores are stored.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from typing import NamedTuple

from webapp.games.refusals import Illegal, Malformed
from webapp.rooms.room import OpenRoom
from webapp.store.models import Activity, Member

FEWEST, MOST = 2, 8


class Standing(NamedTuple):
    team: int
    rank: int
    mean: Fraction | None  # of the scores of its members who took part, if any did


def draw(room: OpenRoom, count: int) -> None:
    """Deals those who are present first, so that both they and the whole room are divided evenly. 0 ends the teams."""
    if count and not FEWEST <= count <= MOST:
        raise Malformed("A room has two to eight teams, or none.")
    room.row.teams = count
    for member in room.all_members():
        member.team = None
    in_turn = room.members()
    room.site.rng.shuffle(in_turn)
    in_turn.sort(key=lambda member: member.activity == Activity.AWAY)
    for member, team in zip(in_turn, cycle(range(1, count + 1))):
        member.team = team
    room.tell_everyone()


def move(room: OpenRoom, chosen: Sequence[Member], team: int | None) -> None:
    if not team or team > room.row.teams:
        raise Illegal("This room has no such team.")
    for member in chosen:
        member.team = team
    if any(member.points for member in chosen):
        room.tell_everyone()  # since the team's mark may be among the totals on their pages
    else:
        room.tell(*chosen)


def add(room: OpenRoom, newcomers: Sequence[Member], others: Collection[Member]) -> None:
    """Puts each newcomer in the team with the fewest who are present, and of those in the smallest."""
    sizes = Counter(member.team for member in others if not member.removed)
    present = Counter(member.team for member in others if not member.removed and member.activity != Activity.AWAY)
    for member in newcomers:
        member.team = min(range(1, room.row.teams + 1), key=lambda team: (present[team], sizes[team]), default=None)
        present[member.team] += 1
        sizes[member.team] += 1


def scores(room: OpenRoom, members: Sequence[Member], score_of: Mapping[int, int]) -> list[tuple[int, int]]:
    """Returns, for each team, the sum of its members' scores and how many have one. `score_of` is by member id."""
    entrants = [member for member in members if member.id in score_of and not member.removed]
    by_team = ([score_of[each.id] for each in entrants if each.team == team] for team in range(1, room.row.teams + 1))
    return [(sum(own), len(own)) for own in by_team]


def ranked(scores: Sequence[tuple[int, int]]) -> list[Standing]:
    """Puts the best team first, and those in which nobody took part last."""
    means = [Fraction(total, count) if count else None for total, count in scores]
    keys = [-1 if mean is None else mean for mean in means]
    standings = [
        Standing(index + 1, 1 + sum(other > keys[index] for other in keys), mean) for index, mean in enumerate(means)
    ]
    return sorted(standings, key=lambda standing: standing.rank)
