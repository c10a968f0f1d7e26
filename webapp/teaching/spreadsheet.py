"""A room's progress as CSV, with a row for each member and task.

It can run to millions of rows. So it is made as it is sent, and reads each assignment or race in a short transaction.
"""

import codecs
import csv
import io
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from sqlalchemy import func, select

from webapp.contests import race
from webapp.contests.days import Calendar
from webapp.rooms.spreadsheet import as_text
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Assignment, Contest, Member, SavedGame, Seat
from webapp.teaching import assignments, progress
from webapp.teaching.progress import Effort, Efforts
from webapp.teaching.tasks import Task

_ROWS_AT_A_TIME = 500
_REST = 0.01  # seconds after each such piece, if a move is waiting

_Row = Sequence[object]


class Activity(NamedTuple):
    """An activity is an assignment or a finished race."""

    source: Assignment | Contest
    title: str
    late_title: str = ""  # for the rows of late work, which has no column of its own


class _Work(NamedTuple):
    tasks: Sequence[str]
    efforts: Mapping[Member, Efforts]  # of everyone whom the activity is for
    late_from: int | None = None


def progress_csv(
    site: Site, headings: Sequence[str], names: Mapping[Member, str], activities: Sequence[Activity]
) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without the mark, Excel reads it as Shift_JIS
    cells = {member: as_text(name) for member, name in names.items()}
    rows = chain([headings], chain.from_iterable(_rows(site, activity, cells) for activity in activities))
    while piece := list(islice(rows, _ROWS_AT_A_TIME)):
        text = io.StringIO()
        csv.writer(text).writerows(piece)
        yield text.getvalue().encode()
        if site.move_backlog():
            time.sleep(_REST)  # since a long reply is made outside the queues, which would make it give way


def _rows(site: Site, activity: Activity, names: Mapping[Member, str]) -> Iterator[_Row]:
    with site.database.read() as session:
        calendar = Calendar.read(session)
        if isinstance(activity.source, Assignment):
            work = _assigned(site, session, activity.source, list(names))
        else:
            work = _raced(site, session, activity.source, list(names))
    title, late_title = as_text(activity.title), as_text(activity.late_title)
    for member, efforts in work.efforts.items():
        number, name = member.number, names[member]
        for task in work.tasks:
            if not (effort := efforts.get(task)):
                yield number, name, title, task, "not-begun", None, None, None, None, None
                continue
            shown_title = late_title if effort.is_late(work.late_from) else title
            state, seconds = "done" if effort.is_done else "begun", round(effort.time / 1000)
            figures = effort.stars, effort.moves, effort.hints, seconds
            yield number, name, shown_title, task, state, *figures, calendar.day_at(effort.dated_at)


def _assigned(site: Site, session: Session, assignment: Assignment, members: Sequence[Member]) -> _Work:
    found = progress.by_member(session, assignment.id)
    return _Work(
        [str(task) for task in assignments.tasks_of(site, assignment)],
        {member: found.get(member.id, {}) for member in members if assignment.is_for(member)},
        assignments.late_from(session, assignment),
    )


def _raced(site: Site, session: Session, contest: Contest, members: Sequence[Member]) -> _Work:
    """A level is begun by its first move, since a race opens each one by itself."""
    game = site.games[contest.game_name]
    ids = [race.rules_of(game).task_id(deal.options) for deal in race.stages(game, contest)]
    tasks: dict[int | None, str] = {stage: str(Task(game, id)) for stage, id in enumerate(ids) if id}
    is_cleared = SavedGame.score > 0
    query = select(
        Seat.player_id,
        SavedGame.stage,
        func.sum(progress.GAME_TIME),
        func.min(SavedGame.ply).filter(is_cleared),
        func.max(SavedGame.score).filter(is_cleared),
        func.min(SavedGame.updated_at),
    )
    query = query.join_from(SavedGame, Seat).where(SavedGame.contest_id == contest.id, SavedGame.last_ply > 0)
    query = query.where(SavedGame.stage.in_(tasks)).group_by(Seat.player_id, SavedGame.stage)
    found: dict[int | None, dict[str, Effort]] = {}
    for player_id, stage, spent, moves, stars, played_at in session.connection().execute(query):
        found.setdefault(player_id, {})[tasks[stage]] = Effort(played_at, int(spent), moves, stars)
    return _Work(list(tasks.values()), {member: found.get(member.player_id, {}) for member in members})
