"""The pages on which a host follows the members' work, other than an assignment's grid."""

from collections import Counter

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.coaching import hints
from webapp.errors import NotFound
from webapp.games.contract import Viewpoint
from webapp.games.reading import read_switch
from webapp.matches import transactions
from webapp.rooms import members, rounds
from webapp.rooms.room import OpenRoom, reading
from webapp.store.models import Assignment
from webapp.teaching import assignments, mistakes, progress, tasks
from webapp.teaching.spreadsheet import Activity, progress_csv
from webapp.teaching.tasks import Task
from webapp.web import limits
from webapp.web.context import here, number, see_other, site
from webapp.web.language import gettext as _
from webapp.web.language import later as _later
from webapp.web.rooms import downloads
from webapp.web.rooms import words as room_words
from webapp.web.rooms.round_controls import pause_or_resume
from webapp.web.teaching import grid, words
from webapp.web.teaching import term as term_page
from webapp.web.teaching.cards import card_of
from webapp.web.teaching.setting import ASSIGNMENT
from webapp.web.visitors import visitor

pages = Blueprint("following", __name__)

_MEMBER, _PLACE = "<int(max=999999999999):member_id>", "<int(min=1, max=99):place>"
_COLUMNS = (
    *(_later("number"), _later("name"), _later("activity"), _later("task"), _later("state")),
    *(_later("stars"), _later("moves"), _later("hints"), _later("seconds"), _later("date")),
)


@pages.get(f"{ASSIGNMENT}/games/{_MEMBER}/{_PLACE}")
def game(room_id: str, number: int, member_id: int, place: int) -> Response:
    """Leads to a member's game of a task: its review if it has one, or else its board."""
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        assignment, member = assignments.find(room, number), members.find(room, member_id)
        task = str(_task_at(assignment, place))
        slug = progress.match_to_show(room.session, assignment, member, task, first="first" in request.args)
    if not slug:
        raise NotFound
    with transactions.reading(site(), visitor(), slug) as match:
        return see_other("coach.review" if hints.can_review(match) else "board.show", slug=slug)


@pages.get(f"{ASSIGNMENT}/hardest/{_PLACE}")
@limits.searches
def hardest(room_id: str, number: int, place: int) -> str:
    """Shows where most went wrong in a task. It is for the projector, so it names nobody, nor the assignment."""
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        assignment = assignments.find(room, number)
        task = _task_at(assignment, place)
        names = [str(each) for each in assignments.tasks_of(site(), assignment)]
        efforts = grid.efforts_of_everyone(room, assignment)
        ranked = progress.hardest(efforts.values(), names)
        deal, card = tasks.deal(room.session, task), card_of(room.session, room.row, task)
        played = mistakes.lines_played(room.session, assignment, task, [member.id for member in efforts])
        resume = pause_or_resume(room, back_to=here()) if room.is_paused else None
    pitfall = mistakes.commonest(site(), visitor(), task.game, deal.setup, played)

    shows_answer = read_switch(request.args, "answer")
    hint = pitfall.better.move if pitfall and shows_answer else ""
    state = pitfall.state if pitfall else task.game.start(deal.setup)
    rank = next((rank for rank, each in enumerate(ranked) if each.task == str(task)), None)
    following = ranked if rank is None else ranked[rank + 1 :]
    return render_template(
        "teaching/hardest.html",
        game=task.game,
        room_id=room_id,
        number=number,
        task_title=card.title,
        hardness=None if rank is None else ranked[rank],
        pitfall=pitfall,
        resume=resume,
        shows_answer=shows_answer,
        view=task.game.view(deal.setup, state, Viewpoint(revealed=True, hint=hint)),
        next_place=names.index(following[0].task) + 1 if following else None,
    )


def _task_at(assignment: Assignment, place: int) -> Task:
    all_tasks = assignments.tasks_of(site(), assignment)
    return all_tasks[place - 1] if place <= len(all_tasks) else abort(404)


@pages.get(f"/r/<room_id>/progress/{_MEMBER}")
def term(room_id: str, member_id: int) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        return term_page.page(room, members.find(room, member_id), number("assignment"), number("round"))


@pages.get("/r/<room_id>/progress.csv")
@limits.imports
def download(room_id: str) -> Response:
    headings = downloads.headings(_COLUMNS)
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        names = {member: room_words.name(member, room.row) for member in room.members()}
        chunks = progress_csv(site(), headings, names, _activities(room))
    return downloads.spreadsheet(chunks, room.row, _("Progress"))


def _activities(room: OpenRoom) -> list[Activity]:
    """Lists the assignments and then the races, the oldest first. Assignments that share a title get their numbers."""
    titles = {assignment: words.title(assignment) for assignment in reversed(assignments.of_room(room))}
    times_used, found = Counter(titles.values()), []
    for assignment, own_title in titles.items():
        title = own_title if times_used[own_title] == 1 else f"{own_title} #{assignment.number}"
        found.append(Activity(assignment, title, _("%(title)s (late)", title=title)))
    races = [round for round in rounds.finished(room) if rounds.has_its_game(room, round) and not round.is_arena]
    return [*found, *(Activity(round.contest, room_words.round_title(room, round)) for round in races)]
