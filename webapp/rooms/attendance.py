"""Who is here, away or stuck. Time alone changes that, so the job stores it, and tells the host when it does."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from sqlalchemy import and_, bindparam, or_, select, update

from webapp.contests.tally import Tally
from webapp.errors import NoSuchRoom
from webapp.live import topics
from webapp.players.visitor import NOBODY
from webapp.rooms.members import AWAY_AFTER, is_present, is_yet_to_come
from webapp.rooms.room import OpenRoom, changing
from webapp.site import MINUTE, SLUG_LENGTH, Site
from webapp.store.database import Session
from webapp.store.models import Activity, Member, Room

STUCK_AFTER = MINUTE

_ID_IN_TOPIC = re.compile(rf"{topics.MEMBER}/\w{{{SLUG_LENGTH}}}([0-9]{{1,15}})")
_SINCE, _UNTIL = bindparam("since", type_=Member.seen_at.type), bindparam("until", type_=Member.seen_at.type)
# Each condition is one range of an index, so nobody's row is read while nobody comes or goes.
_HAS_CHANGED = or_(
    and_(Member.activity == Activity.AWAY, Member.seen_at > _SINCE, Member.seen_at < _UNTIL),
    and_(Member.activity == Activity.HERE, Member.seen_at <= _SINCE),
    and_(Member.activity == Activity.HERE, Member.seen_at >= _UNTIL),
    Member.activity == Activity.STUCK,
)
_ROOMS_WITH_CHANGES = select(Room.slug).where(Room.id.in_(select(Member.room_id).where(_HAS_CHANGED)))


def with_open_pages(site: Site, session: Session) -> list[int]:
    """Returns the ids of the members whose pages this process has seen since the last call."""
    seen = site.presence.take(topics.MEMBER)
    if not (ids := [int(found[1]) for topic in seen if (found := _ID_IN_TOPIC.fullmatch(topic))]):
        return []
    # Anyone can open streams of made-up topics, even more of them than a statement can have parameters.
    query = select(Member.id, Room.slug).join(Room).where(Member.id.in_(bindparam("ids", ids, literal_execute=True)))
    return [id for id, room_slug in session.execute(query) if topics.of_member(room_slug, id) in seen]


def mark_seen(session: Session, member_ids: Collection[int], now: int) -> None:
    # A row that someone else holds is left for the next time, so this waits for nobody and cannot deadlock.
    free = select(Member.id).where(Member.id.in_(member_ids)).with_for_update(key_share=True, skip_locked=True)
    session.execute(update(Member).where(Member.id.in_(free)).values(seen_at=now))


def rooms_with_changes(site: Site) -> Sequence[str]:
    """Returns the slugs of the rooms in which someone has come or gone, or is shown as stuck."""
    now = site.now()
    with site.database.read() as session:
        return (
            session.connection()
            .scalars(_ROOMS_WITH_CHANGES, {"since": now - AWAY_AFTER, "until": now + AWAY_AFTER})
            .all()
        )


def update_between_rounds(site: Site, slug: str) -> None:
    """During a round, its count does this."""
    with suppress(NoSuchRoom), changing(site, NOBODY, slug) as room:
        if not room.live_round and (found := changes(room, room.all_members(), tallies={})):
            for member, activity in found.items():
                member.activity = activity
            room.tell_host()


def changes(room: OpenRoom, members: Sequence[Member], tallies: Mapping[int, Tally]) -> dict[Member, Activity]:
    """Returns the activities that differ from the stored ones. The tallies are by member id."""
    activities = {member: _activity(room, member, tallies.get(member.id)) for member in members}
    return {member: activity for member, activity in activities.items() if activity != member.activity}


def _activity(room: OpenRoom, member: Member, tally: Tally | None) -> Activity:
    has_just_moved = tally is not None and room.now - tally.moved_at < AWAY_AFTER
    if is_yet_to_come(member, room.row) or not (is_present(member, room.now) or has_just_moved):
        return Activity.AWAY
    if not (round := room.live_round):
        return Activity.HERE
    has_the_move = (tally.playing and not tally.is_opponents_turn) if tally else not round.is_arena
    moved_at = tally.moved_at if tally else max(round.contest.opens_at, round.resumed_at, member.joined_at)
    clock_ran_until = room.row.paused_at or room.now
    return Activity.STUCK if has_the_move and clock_ran_until - moved_at > STUCK_AFTER else Activity.HERE
