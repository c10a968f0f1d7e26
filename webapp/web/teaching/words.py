"""What pages say of an assignment."""

from collections.abc import Sized

from flask import url_for
from flask_babel import format_date

from webapp.store.models import Assignment, Member, Room
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.teaching.course import HOURS


def title(assignment: Assignment) -> str:
    return assignment.title or usual_title(assignment)


def usual_title(assignment: Assignment) -> str:
    return _(HOURS[assignment.hour].title) if assignment.hour else _("Assignment %(number)s", number=assignment.number)


def due(assignment: Assignment) -> str | None:
    return _("Due %(day)s", day=format_date(assignment.due)) if assignment.due else None


def size(tasks: Sized) -> str:
    return ngettext("%(num)s task", "%(num)s tasks", len(tasks))


def for_whom(assignment: Assignment) -> str | None:
    ids = assignment.member_ids
    return ngettext("for %(num)s pupil", "for %(num)s pupils", len(ids)) if ids else None


def how_far(done: int, total: int) -> str:
    return _("%(done)s of %(all)s done", done=done, all=total)


def url_of(room: Room, assignment: Assignment, endpoint: str = "teaching.show") -> str:
    return url_for(endpoint, room_id=room.slug, number=assignment.number)


def term_url(room: Room, member: Member) -> str:
    return url_for("teaching.following.term", room_id=room.slug, member_id=member.id)


def games_url(room: Room, assignment: Assignment, member: Member) -> str:
    """With a task's place in the assignment after it, this leads to the member's game of that task."""
    first = url_for(
        "teaching.following.game", room_id=room.slug, number=assignment.number, member_id=member.id, place=1
    )
    return first.removesuffix("1")
