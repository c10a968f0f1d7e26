"""The pages of a room's assignments, for everyone in the room."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.rooms.room import OpenRoom, changing, reading
from webapp.store.models import Assignment
from webapp.teaching import assignments, to_do, tries
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.language import gettext as _
from webapp.web.rooms import words as room_words
from webapp.web.teaching import own_work, setting, words
from webapp.web.teaching.cards import card_of
from webapp.web.teaching.course import HOURS
from webapp.web.visitors import visitor

pages = Blueprint("teaching", __name__, template_folder="templates")
pages.register_blueprint(setting.pages)
pages.add_app_template_global(own_work.things_to_do)


@pages.get("/assignments")
def own_assignments() -> str:
    with site().database.read() as session:
        work = sorted(to_do.work_of(site(), session, visitor()), key=lambda each: each.is_finished)
        return render_template("teaching/own.html", cards=[own_work.work_card(session, each) for each in work])


@pages.get("/r/<room_id>/assignments")
def all_assignments(room_id: str) -> str | Response:
    with reading(site(), visitor(), room_id) as room:
        if not room.is_host:
            room.require_member()
            return see_other(".own_assignments")
        listed = assignments.of_room(room)
        return render_template(
            "teaching/assignments.html",
            room=room.row,
            room_title=room_words.title(room.row),
            assignments=listed,
            hours=HOURS,
            hours_set={each.hour for each in listed},
            words=words,
        )


@pages.get(setting.ASSIGNMENT)
def show(room_id: str, number: int) -> str:
    with reading(site(), visitor(), room_id) as room:
        assignment = assignments.find(room, number)
        return _own_tasks(room, assignment)


def _own_tasks(room: OpenRoom, assignment: Assignment) -> str:
    member, all_tasks = room.require_member(), assignments.tasks_of(site(), assignment)
    done = tries.best_stars(room.session, assignment, member)
    is_finished = not tries.next_task(all_tasks, done)
    return render_template(
        "teaching/tasks.html",
        room=room.row,
        assignment=assignment,
        words=words,
        cards=[card_of(room.session, room.row, task) for task in all_tasks],
        done=done,
        play=None if is_finished else own_work.play_button(room.row, assignment, _("Continue") if done else _("Start")),
        more=own_work.more_to_play(room, member, all_tasks) if is_finished else [],
    )


@pages.post(f"{setting.ASSIGNMENT}/play")
@limits.new_games
def play(room_id: str, number: int) -> Response:
    with changing(site(), visitor(), room_id) as room:
        slug = tries.play(room, assignments.find(room, number), request.form.get("task", "").strip())
    return see_other("board.show", slug=slug) if slug else see_other(".show", room_id=room_id, number=number)
