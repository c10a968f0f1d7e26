"""What a player has been set, in all their rooms or in one."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from webapp.players.visitor import Visitor
from webapp.rooms.room import VISITOR_ID
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Assignment, Member, Room, TaskTry
from webapp.teaching import assignments, tries

_OWN_TRIES = (TaskTry.assignment_id == Assignment.id) & (TaskTry.member_id == Member.id)
_TASKS_DONE = select(func.count(TaskTry.task.distinct())).where(_OWN_TRIES, tries.IS_DONE).scalar_subquery()
# These are built once, since every member's lobby asks them.
_IN_ALL_ROOMS = (
    select(Assignment, Room, Member, _TASKS_DONE)
    .join_from(Member, Room)
    .join(Assignment)
    .where(Member.player_id == VISITOR_ID)
    .order_by(Assignment.id.desc())
)
_IN_ONE_ROOM = _IN_ALL_ROOMS.where(Room.slug == bindparam("slug"))


class Work(NamedTuple):
    assignment: Assignment
    room: Room
    member: Member
    done: int
    total: int

    @property
    def is_finished(self) -> bool:
        return self.done >= self.total


def work_of(site: Site, session: Session, visitor: Visitor, room_slug: str | None = None) -> list[Work]:
    """The newest comes first, since that is what the class is doing now."""
    query = _IN_ONE_ROOM if room_slug else _IN_ALL_ROOMS
    found = [
        Work(assignment, room, member, done, len(assignments.tasks_of(site, assignment)))
        for assignment, room, member, done in session.execute(query, {"token": visitor.token, "slug": room_slug})
        if assignment.is_for(member)
    ]
    return [work for work in found if work.total]  # a site's owner can take a game out
