"""Stores assignments that a class has already worked at, without playing their games."""

from sqlalchemy import Text, case, cast, func, insert, literal, select, true, update

from webapp.store.models import Assignment, Member, Room, SavedGame, TaskTry
from webapp.teaching.tasks import MOST_TASKS

_PUZZLES = 10  # of an assignment's tasks


def tasks_of(number):
    levels = [f"rush-hour:classic-{number * 9 + place:03}" for place in range(MOST_TASKS - _PUZZLES)]
    return [*levels, *(f"gozigen:puzzle-{number + place:03}" for place in range(_PUZZLES))]


def add_assignments(database, room_url, numbers, now):
    """Of 20 cells, one is not begun, one is under way, and the rest are done: two of them after a miss."""
    with database.write() as session:
        room_id = session.scalar(select(Room.id).filter_by(slug=room_url.removeprefix("/r/")))
        last_try = session.scalar(select(func.max(TaskTry.id))) or 0
        for number in numbers:
            assignment = Assignment(room_id=room_id, number=number, title="", tasks=tasks_of(number), created_at=now)
            session.add(assignment)
            session.flush()
            _add_tries(session, assignment, now)
        session.execute(update(Room).filter_by(id=room_id).values(last_assignment=max(numbers)))
        _add_matches(session, (TaskTry.id > last_try) & TaskTry.ended_at.is_(None), now)


def _add_tries(session, assignment, now):
    listed = [select(literal(task).label("task"), literal(n).label("place")) for n, task in enumerate(assignment.tasks)]
    tasks = listed[0].union_all(*listed[1:]).subquery()
    sort = (Member.id * 7 + tasks.c.place) % 20
    is_done = sort > 1
    cell = {"assignment_id": literal(assignment.id), "member_id": Member.id, "task": tasks.c.task}
    cell |= {"begun_at": literal(now), "hints": case((sort > 16, sort - 16), else_=0)}
    missed = {"ended_at": literal(now), "time": literal(20_000)}
    last = {
        "ended_at": case((is_done, literal(now) + tasks.c.place)),
        "time": case((is_done, sort * 5_000)),
        "moves": case((is_done, sort)),
        "stars": case((is_done & tasks.c.task.startswith("rush-hour"), 1 + sort % 3)),
    }
    for values, which in ((cell | missed, sort.in_([2, 3])), (cell | last, sort > 0)):
        rows = select(*values.values()).join_from(tasks, Member, true())
        rows = rows.where(Member.room_id == assignment.room_id, which).order_by(tasks.c.place)
        session.execute(insert(TaskTry).from_select(list(values), rows))


def _add_matches(session, which, now):
    """They have no seats or moves, since the pages that sum tries up read none."""
    session.execute(update(TaskTry).where(which).values(slug="try" + cast(TaskTry.id, Text)))
    same = {"game_name": "rush-hour", "setup": "{}", "kind": "assignment", "online": False, "status": "playing"}
    same |= {"elapsed": 30_000, "created_at": now, "updated_at": now}
    rows = select(TaskTry.slug, literal({}, SavedGame.options.type), *map(literal, same.values())).where(which)
    session.execute(insert(SavedGame).from_select(["slug", "options", *same], rows))
