"""The grid of an assignment's members and tasks, for its hosts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import render_template, url_for
from markupsafe import Markup

from webapp.live import topics
from webapp.matches import published
from webapp.rooms.room import OpenRoom
from webapp.store.models import Assignment, LevelState, Member
from webapp.teaching import assignments, progress
from webapp.teaching.progress import Efforts, State
from webapp.teaching.tasks import Task
from webapp.web.context import here, wants_partial
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.rooms import words as room_words
from webapp.web.rooms.round_controls import pause_or_resume
from webapp.web.teaching import marks, words
from webapp.web.teaching.cards import card_of
from webapp.web.view_models.controls import Link

HARDEST_NAMED = 3
_SHORTEST_PAUSE = 2  # seconds between two refreshes
_CELLS_A_SECOND = 1_000  # so a large grid pauses for longer


class Row(NamedTuple):
    member_id: int
    number: int | None
    name: str
    url: str
    games_url: str  # to which a task's place in the assignment is added
    marks: Sequence[tuple[int, Markup | None]]  # each task's place, and its mark if it is begun
    done: int
    stuck_on: Sequence[int]  # the places of those tasks
    has_unfinished: bool


def page(room: OpenRoom, assignment: Assignment) -> str:
    all_tasks = assignments.tasks_of(room.site, assignment)
    names = [str(task) for task in all_tasks]
    efforts = efforts_of_everyone(room, assignment)
    late_from = assignments.late_from(room.session, assignment)
    rows = [_row(room, assignment, member, own, names, late_from) for member, own in efforts.items()]
    topic = topics.of_progress(room.row.slug)
    return render_template(
        "teaching/grid.html" if wants_partial() else "teaching/grid_page.html",
        room=room.row,
        assignment=assignment,
        words=words,
        mark=marks.mark,
        cards={str(task): card_of(room.session, room.row, task) for task in all_tasks},
        rows=rows,
        hardest=progress.hardest(efforts.values(), names)[:HARDEST_NAMED],
        topic=topic,
        version=topics.version_of(room.session, topic),
        pause=max(_SHORTEST_PAUSE, len(rows) * len(names) // _CELLS_A_SECOND),
        worksheets=[] if wants_partial() else _worksheets(room, all_tasks),
        pause_button=pause_or_resume(room, back_to=here()) if room.is_open else None,
        has_own_tasks=room.membership in efforts,
    )


def efforts_of_everyone(room: OpenRoom, assignment: Assignment) -> dict[Member, Efforts]:
    """Has each member whom the assignment is for, in the roster's order."""
    found = progress.by_member(room.session, assignment.id)
    return {member: found.get(member.id, {}) for member in room.members() if assignment.is_for(member)}


def _row(
    room: OpenRoom, assignment: Assignment, member: Member, efforts: Efforts, names: list[str], late_from: int | None
) -> Row:
    states = progress.states(efforts, room)
    begun = marks.marks_of(efforts, states, late_from)
    in_order = [states.get(name) for name in names]
    return Row(
        member.id,
        member.number,
        room_words.name(member, room.row),
        url=words.term_url(room.row, member),
        games_url=words.games_url(room.row, assignment, member),
        marks=list(enumerate(map(begun.get, names), 1)),
        done=in_order.count(State.DONE),
        stuck_on=[place for place, state in enumerate(in_order, 1) if state is State.STUCK],
        has_unfinished=State.TRYING in in_order or State.STUCK in in_order,
    )


def _worksheets(room: OpenRoom, all_tasks: Sequence[Task]) -> list[Link]:
    links = []
    for game in dict.fromkeys(task.game for task in all_tasks):
        if not (paper := presenter_of(game).paper):
            continue
        if ids := [
            each.id for each in all_tasks if each.game is game and paper.prints(each.id) and _is_on_offer(room, each)
        ]:
            query: dict[str, Any] = {paper.field: " ".join(ids)}
            links.append(
                Link(_("Worksheet: %(game)s", game=game.title), url_for("worksheets.show", game=game, **query))
            )
    return links


def _is_on_offer(room: OpenRoom, task: Task) -> bool:
    """One withdrawn level would have the whole worksheet refused."""
    level = published.find(room.session, task.game, task.id)
    return not level or level.state == LevelState.LISTED
