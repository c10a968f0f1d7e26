"""Places in a round, and the room's running total. They are stored when they change, so a page only reads them.

A round's points are fixed when it ends. The places that pages show, which are those of the round under way and of the
last one, close up when a member goes. Whoever changes anything here must hold the room's lock.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import bindparam, delete, func, select, text, tuple_, update
from sqlalchemy.orm import aliased

from webapp.contests.tally import Tally
from webapp.rooms import teams
from webapp.rooms.room import OpenRoom
from webapp.store.models import Member, Phase, Round, RoundResult

TOP = 5  # places that are shown where nobody is to be last in public
MOST_LISTED = 12  # on a podium, or among the first totals

_Row = TypeVar("_Row")
_Key = tuple[int, int]  # by which members are sorted, the best first


class Place(NamedTuple):
    """A member who took part in a round has a place in it."""

    rank: int
    score: int
    tiebreak: int
    without_gravity: bool


class OnPodium(NamedTuple):
    member: Member
    place: Place
    team: int | None


_PLACE = [RoundResult.__table__.c[name] for name in Place._fields]
_PLACES = select(RoundResult.member_id, *_PLACE).where(RoundResult.round_id == bindparam("round_id"))
_OWN_PLACE = _PLACES.where(RoundResult.member_id == bindparam("member_id"))
_STORE_PLACE = text(
    "INSERT INTO round_result (round_id, member_id, rank, score, tiebreak, without_gravity)"
    " VALUES (:round_id, :member_id, :rank, :score, :tiebreak, :without_gravity)"
    " ON CONFLICT (round_id, member_id) DO UPDATE SET rank = excluded.rank, score = excluded.score,"
    " tiebreak = excluded.tiebreak, without_gravity = excluded.without_gravity"
)
_IS_IN_ROUND = (RoundResult.member_id == Member.id, RoundResult.round_id == bindparam("round_id"), ~Member.removed)
_PODIUM = (
    select(Member, func.count().over(), RoundResult.team, *_PLACE)
    .where(*_IS_IN_ROUND, RoundResult.rank <= 3)
    .order_by(RoundResult.rank, Member.id)
    .limit(MOST_LISTED + 1)
)
_LEADERS = (
    select(Member)
    .where(Member.room_id == bindparam("room_id"), ~Member.removed, Member.points > 0, Member.rank <= TOP)
    .order_by(Member.rank, Member.id)
    .limit(MOST_LISTED + 1)
)


def places(room: OpenRoom, round: Round) -> dict[int, Place]:
    """Returns the round's places by member id, with those of members who have been removed."""
    rows = room.session.connection().execute(_PLACES, {"round_id": round.id})
    return {member_id: Place(*values) for member_id, *values in rows}


def place_of(room: OpenRoom, round: Round, member: Member) -> Place | None:
    row = room.session.connection().execute(_OWN_PLACE, {"round_id": round.id, "member_id": member.id}).first()
    return Place(*row[1:]) if row else None


def places_of(room: OpenRoom, member: Member, last: int, limit: int) -> Sequence[tuple[Round, RoundResult]]:
    """Returns the finished rounds that the member took part in, from the number `last` backwards."""
    query = select(Round, RoundResult).join(RoundResult).where(RoundResult.member_id == member.id)
    query = query.where(Round.room_id == room.row.id, Round.number <= last, Round.phase == Phase.OVER)
    return room.session.execute(query.order_by(Round.number.desc()).limit(limit)).all()


def team_of(room: OpenRoom, round: Round, member: Member) -> int | None:
    """Returns the team for which the member's score counted in a finished round."""
    return room.session.scalar(select(RoundResult.team).filter_by(round_id=round.id, member_id=member.id))


def podium(room: OpenRoom, round: Round) -> tuple[list[OnPodium], int]:
    """Returns those who are on the round's podium, but for a tie that is too large to list, and the size of that."""
    rows = room.session.execute(_PODIUM, {"round_id": round.id}).all()
    found = [OnPodium(member, Place(*values), team) for member, _count, team, *values in rows]
    listed = _whole_ties(found, lambda each: each.place.rank)
    return listed, rows[0][1] - len(listed) if rows else 0


def leaders(room: OpenRoom) -> Sequence[Member]:
    """Returns those with points who are in the first five places, but for a tie that is too large to list."""
    return _whole_ties(room.session.scalars(_LEADERS, {"room_id": room.row.id}).all(), lambda member: member.rank)


def _whole_ties(best_first: Sequence[_Row], rank_of: Callable[[_Row], int]) -> list[_Row]:
    if len(best_first) <= MOST_LISTED:
        return list(best_first)
    return [each for each in best_first if rank_of(each) < rank_of(best_first[MOST_LISTED])]


def by_total(room: OpenRoom) -> list[Member]:
    return sorted(room.members(), key=lambda member: member.rank)


def points_by_round(room: OpenRoom) -> dict[int, dict[int, int]]:
    """Returns the points that each member won, by their id and then by the round's."""
    query = select(RoundResult.member_id, RoundResult.round_id, RoundResult.points).join(Round)
    points: dict[int, dict[int, int]] = defaultdict(dict)
    for member_id, round_id, won in room.session.connection().execute(query.where(Round.room_id == room.row.id)):
        points[member_id][round_id] = won
    return points


def ranked(round: Round, scores: Mapping[int, Tally | Place], members: Sequence[Member]) -> dict[int, Place]:
    """Works out the places of those who have a score, by member id."""
    keys = _keys(round, scores)
    order = _in_order(keys, members)
    return {
        id: Place(bisect_left(order, keys[id]) + 1, each.score, each.tiebreak, each.without_gravity)
        for id, each in scores.items()
    }


def is_public(room: OpenRoom, rank: int, *, has_scored: bool) -> bool:
    """Tells whether everyone may see a place. The answer is the same for all who share it.

    With the top five only, those who have scored nothing and are not first are left out, since they are last.
    """
    return not room.row.top_five_only or rank == 1 or (rank <= TOP and has_scored)


def count_entrants(places: Mapping[int, Place], members: Sequence[Member]) -> int:
    return sum(member.id in places and not member.removed for member in members)


def store_places(room: OpenRoom, round: Round, changed: Mapping[int, Place]) -> None:
    if rows := [{"round_id": round.id, "member_id": id, **place._asdict()} for id, place in changed.items()]:
        room.session.connection().execute(_STORE_PLACE, rows)


def award_points(room: OpenRoom, round: Round) -> None:
    """Gives each who took part one point, and one for each who ranks below. Call it once, as the round ends."""
    members, final = room.all_members(), places(room, round)
    keys = _keys(round, final)
    order = _in_order(keys, members)
    points = {id: 1 + len(order) - bisect_right(order, key) for id, key in keys.items()}
    team_of = {member.id: member.team for member in members}
    rows = [{"round_id": round.id, "member_id": id, "points": won, "team": team_of[id]} for id, won in points.items()]
    if rows:
        room.session.execute(update(RoundResult), rows)
    for member in members:
        member.points += points.get(member.id, 0)
    _rank_by_total(members, final)
    round.team_scores = team_scores(room, round, final, members) or None


def team_scores(
    room: OpenRoom, round: Round, places: Mapping[int, Place], members: Sequence[Member]
) -> list[tuple[int, int]]:
    """Works out the scores of the teams as they are now. A round with a goal for everyone has none."""
    return [] if round.goal else teams.scores(room, members, {id: place.score for id, place in places.items()})


def discard(room: OpenRoom, round: Round) -> None:
    """Takes a finished round out of the results, as if it had not been played. Its matches stay their players'."""
    won = select(RoundResult.member_id, RoundResult.points).filter_by(round_id=round.id)
    points = {result.member_id: result.points for result in room.session.execute(won)}
    members = room.all_members()
    for member in members:
        member.points -= points.get(member.id, 0)
    room.session.execute(delete(RoundResult).filter_by(round_id=round.id))
    round.phase = Phase.DISCARDED
    room.forget_latest_round()
    _rank_room_again(room, members)
    room.tell_everyone()


def rank_again(room: OpenRoom, mover: Member) -> None:
    """Ranks the room's members after that one has gone or come back, and tells the pages that may show it."""
    members = room.all_members()
    if room.live_round:
        _rank_round_again(room, room.live_round, members)
    _rank_room_again(room, members)
    if room.latest_round:
        room.tell_everyone()
    else:
        room.tell(mover)


def hand_over(room: OpenRoom, giver: Member, taker: Member, *, keep_better: bool) -> None:
    """In a round that both took part in, the taker keeps their own result, or else the better of the two."""
    other = aliased(RoundResult)
    in_same_round = select(other.round_id).where(other.round_id == RoundResult.round_id)
    plainly = {"synchronize_session": False}
    if keep_better:
        is_better = tuple_(other.score, -other.tiebreak) > tuple_(RoundResult.score, -RoundResult.tiebreak)
        is_beaten = in_same_round.where(other.member_id == giver.id, is_better).exists()
        beaten = delete(RoundResult).where(RoundResult.member_id == taker.id, is_beaten)
        room.session.execute(beaten, execution_options=plainly)
    has_own = in_same_round.where(other.member_id == taker.id).exists()
    given = update(RoundResult).where(RoundResult.member_id == giver.id, ~has_own)
    room.session.execute(given.values(member_id=taker.id), execution_options=plainly)
    for member in (giver, taker):
        member.points = int(
            room.session.scalar(select(func.sum(RoundResult.points)).filter_by(member_id=member.id)) or 0
        )


def _rank_room_again(room: OpenRoom, members: Sequence[Member]) -> None:
    last = room.last_finished_round
    _rank_by_total(members, _rank_round_again(room, last, members) if last else {})


def _rank_round_again(room: OpenRoom, round: Round, members: Sequence[Member]) -> dict[int, Place]:
    old = places(room, round)
    fresh = ranked(round, old, members)
    store_places(room, round, {id: place for id, place in fresh.items() if place != old[id]})
    round.entrants = count_entrants(fresh, members)
    return fresh


def _keys(round: Round, scores: Mapping[int, Tally | Place]) -> dict[int, _Key]:
    if round.goal:
        return dict.fromkeys(scores, (0, 0))  # nobody is ahead, so the points give no place away
    return {id: (-each.score, each.tiebreak) for id, each in scores.items()}


def _rank_by_total(members: Sequence[Member], last_round: Mapping[int, Place]) -> None:
    """The last round breaks ties."""
    last_ranks = {id: place.rank for id, place in last_round.items()}
    took_no_part = max(last_ranks.values(), default=0) + 1
    keys = {member.id: (-member.points, last_ranks.get(member.id, took_no_part)) for member in members}
    order = _in_order(keys, members)
    for member in members:
        member.rank = bisect_left(order, keys[member.id]) + 1


def _in_order(keys: Mapping[int, _Key], members: Sequence[Member]) -> list[_Key]:
    """Leaves out those who have been removed, so that they push nobody down."""
    return sorted(keys[member.id] for member in members if member.id in keys and not member.removed)
