"""The pages of a room's assignments, for everyone in the room."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.rooms.room import OpenRoom, changing, reading
from webapp.store.models import Assignment, Member
from webapp.teaching import assignments, progress, to_do, tries
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.language import gettext as _
from webapp.web.rooms import words as room_words
from webapp.web.teaching import following, grid, own_work, setting, words
from webapp.web.teaching.cards import card_of
from webapp.web.teaching.course import HOURS
from webapp.web.visitors import visitor

_COUNTED = 10  # of the newest assignments, since a count reads all of one's tries

pages = Blueprint("teaching", __name__, template_folder="templates")
pages.register_blueprint(setting.pages)
pages.register_blueprint(following.pages)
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
        listed, members = assignments.of_room(room), room.members()
        return render_template(
            "teaching/assignments.html",
            room=room.row,
            room_title=room_words.title(room.row),
            assignments=listed,
            finished={each: _how_many_finished(room, each, members) for each in listed[:_COUNTED]},
            members={member: room_words.name(member, room.row) for member in members},
            hours=HOURS,
            hours_set={each.hour for each in listed},
            words=words,
        )


def _how_many_finished(room: OpenRoom, assignment: Assignment, members: list[Member]) -> tuple[int, int]:
    assigned = [member for member in members if assignment.is_for(member)]
    count = progress.count_finished(room.session, assignment, assigned, len(assignments.tasks_of(site(), assignment)))
    return count, len(assigned)


@pages.get(setting.ASSIGNMENT)
def show(room_id: str, number: int) -> str:
    """A host gets the grid, unless they ask for the tasks that they have as a member."""
    with reading(site(), visitor(), room_id) as room:
        assignment = assignments.find(room, number)
        if room.is_host and request.args.get("view") != "own":
            return grid.page(room, assignment)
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
