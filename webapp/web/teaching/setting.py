"""The pages on which a host chooses an assignment's tasks, sets it, changes it and deletes it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date

from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.games.reading import read_number
from webapp.games.refusals import Malformed, Refusal, excerpt
from webapp.rooms import hosting
from webapp.rooms.room import OpenRoom, reading
from webapp.store.models import Assignment
from webapp.teaching import assignments, tasks
from webapp.teaching.assignments import Terms
from webapp.teaching.tasks import Task
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.language import gettext as _
from webapp.web.rooms import words as room_words
from webapp.web.teaching import words
from webapp.web.teaching.cards import card_of, sets_of
from webapp.web.teaching.course import HOURS
from webapp.web.teaching.picker import MOST_PICTURES, picker_of
from webapp.web.typed_forms import shown_by
from webapp.web.view_models.controls import Control, Cost
from webapp.web.visitors import visitor

pages = Blueprint("setting", __name__)

ASSIGNMENT = "/r/<room_id>/assignments/<int(max=999999):number>"
_YEARS = range(2000, 3000)


@pages.get("/r/<room_id>/assignments/choose")
def choose(room_id: str, error: Refusal | None = None) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        chosen = tasks.read_all(site().games, room.session, _joined("tasks"), most=MOST_PICTURES)
        sets = {game: sets_of(room, game) for game in site().games.values() if game.tasks}
        picker = picker_of(room.session, room.row, sets, chosen)
        return render_template("teaching/choose.html", room=room.row, picker=picker, error=error)


@pages.get("/r/<room_id>/assignments/new")
def new_page(room_id: str, error: Refusal | None = None) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        try:
            chosen, hour = _chosen(room)
        except Malformed as refusal:
            return choose(room_id, refusal)
        return render_template(
            "teaching/new.html",
            room=room.row,
            cards=[card_of(room.session, room.row, task) for task in chosen],
            hour=hour,
            twin_url=_twin_url(room, chosen),
            terms=_terms_form(room, Assignment(number=room.row.last_assignment + 1, hour=hour)),
            error=error,
        )


@pages.post("/r/<room_id>/assignments")
@shown_by(new_page)
@limits.settings
def add(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        chosen, hour = _chosen(room)
        number = assignments.add(room, chosen, _read_terms(), hour).number
    return see_other("teaching.show", room_id=room_id, number=number)


@pages.get(f"{ASSIGNMENT}/settings")
def settings_page(room_id: str, number: int, error: Refusal | None = None) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        assignment = assignments.find(room, number)
        cost = Cost(
            _("Delete this assignment, and its record of who did what? Pupils keep their stars."), _("Delete for good")
        )
        return render_template(
            "teaching/settings.html",
            room=room.row,
            assignment=assignment,
            words=words,
            terms=_terms_form(room, assignment),
            delete=Control(_("Delete"), words.url_of(room.row, assignment, ".delete"), "bin", id="delete", cost=cost),
            error=error,
        )


@pages.post(f"{ASSIGNMENT}/settings")
@shown_by(settings_page)
@limits.settings
def change(room_id: str, number: int) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        assignments.set_terms(room, assignments.find(room, number), _read_terms())
    return see_other("teaching.show", room_id=room_id, number=number)


@pages.post(f"{ASSIGNMENT}/delete")
@limits.settings
def delete(room_id: str, number: int) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        assignments.delete(room, assignments.find(room, number))
    return see_other("teaching.all_assignments", room_id=room_id)


def _twin_url(room: OpenRoom, chosen: Sequence[Task]) -> str | None:
    """Finds an assignment with the very same tasks, which Back and a second press would otherwise set twice."""
    names = [str(task) for task in chosen]
    return next((words.url_of(room.row, each) for each in assignments.of_room(room) if each.tasks == names), None)


def _joined(name: str) -> str:
    """A list comes as one field with spaces, or from checkboxes as several fields."""
    return " ".join(request.values.getlist(name))


def _chosen(room: OpenRoom) -> tuple[list[Task], int | None]:
    hour = read_number(request.values, "hour", 1, len(HOURS))
    chosen = tasks.read_all(site().games, room.session, _joined("tasks") or (HOURS[hour].tasks if hour else ""))
    if not chosen:
        raise Malformed("Choose at least one task.")
    return chosen, hour


def _read_terms() -> Terms:
    member_ids = {read_number({"members": id}, "members", 1, 999_999_999) or 0 for id in _joined("members").split()}
    return Terms(hosting.checked_title(request.form.get("title", "")), _read_due(), sorted(member_ids) or None)


def _read_due() -> date | None:
    if not (typed := request.form.get("due", "").strip()):
        return None
    with suppress(ValueError):
        if (due := date.fromisoformat(typed)).year in _YEARS:
            return due
    raise Malformed("“%(value)s” is not a date. Write one as 2027-01-31.", value=excerpt(typed))


def _terms_form(room: OpenRoom, assignment: Assignment) -> Mapping[str, object]:
    """Fills the form in with what was typed, if it has been refused, or else from the assignment."""
    ticked_ids = _joined("members").split() if request.form else [str(id) for id in assignment.member_ids or ()]
    return {
        "title": request.form.get("title", assignment.title or ""),
        "usual_title": words.usual_title(assignment),
        "due": request.form.get("due", assignment.due or ""),
        "members": [(each.id, room_words.name(each, room.row), str(each.id) in ticked_ids) for each in room.members()],
        "is_for_some": bool(ticked_ids),
    }
