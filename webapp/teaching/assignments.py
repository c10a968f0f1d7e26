"""Setting, changing and finding a room's assignments."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from webapp.contests import days
from webapp.errors import NoSuchAssignment
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.rooms.room import OpenRoom
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Assignment
from webapp.teaching import tasks
from webapp.teaching.tasks import Task

MOST_ASSIGNMENTS = 200


class Terms(NamedTuple):
    """Holds what a host can still change once an assignment is set."""

    title: str
    due: date | None
    member_ids: list[int] | None  # None for everyone, with those who join later


def add(room: OpenRoom, chosen: Sequence[Task], terms: Terms, hour: int | None) -> Assignment:
    if len(of_room(room)) >= MOST_ASSIGNMENTS:
        raise Illegal("A room may have at most %(limit)s assignments. Delete an old one.", limit=MOST_ASSIGNMENTS)
    room.row.last_assignment += 1
    assignment = Assignment(
        room_id=room.row.id,
        number=room.row.last_assignment,
        hour=hour,
        tasks=[str(task) for task in chosen],
        created_at=room.now,
    )
    set_terms(room, assignment, terms)
    room.session.add(assignment)
    return assignment


def set_terms(room: OpenRoom, assignment: Assignment, terms: Terms) -> None:
    if terms.member_ids is not None and not set(terms.member_ids) <= {member.id for member in room.members()}:
        raise Illegal("That player is no longer in this room.")
    assignment.title, assignment.due, assignment.member_ids = terms
    _tell(room)


def delete(room: OpenRoom, assignment: Assignment) -> None:
    """Its matches stay with their players, as practice."""
    room.session.delete(assignment)
    _tell(room)


def _tell(room: OpenRoom) -> None:
    topics.publish(room.session, [topics.of_progress(room.row.slug)], room.now)
    room.tell_everyone()


def of_room(room: OpenRoom) -> Sequence[Assignment]:
    """The newest comes first."""
    query = select(Assignment).filter_by(room_id=room.row.id).order_by(Assignment.number.desc())
    return room.session.scalars(query).all()


def find(room: OpenRoom, number: int) -> Assignment:
    """An assignment that is for others looks like one that does not exist, since the class is not to know of it."""
    member = None if room.is_host else room.require_member()
    assignment = room.session.scalar(select(Assignment).filter_by(room_id=room.row.id, number=number))
    if not assignment or (member and not assignment.is_for(member)):
        raise NoSuchAssignment("This assignment does not exist, or has been deleted.")
    return assignment


def tasks_of(site: Site, assignment: Assignment) -> list[Task]:
    return [task for name in assignment.tasks if (task := tasks.find(site.games, name))]


def late_from(session: Session, assignment: Assignment) -> int | None:
    """Returns the moment at which the due date ends, in the site's time zone."""
    return days.window_of(session, assignment.due).closes_at if assignment.due else None
