"""What each member's tries at each task add up to."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, bindparam, case, func, select

from webapp.rooms.room import OpenRoom
from webapp.site import MINUTE
from webapp.store.database import Session
from webapp.store.models import Assignment, Member, SavedGame, TaskTry
from webapp.teaching.tries import IS_DONE

MOST_STARS = 3
MISSES_TO_BE_STUCK, TRIES_TO_BE_STUCK = 2, 3
A_LONG_TIME = 3 * MINUTE  # on one task
HAS_LEFT_AFTER = 10 * MINUTE  # without a move

GAME_TIME = case((SavedGame.elapsed > SavedGame.page_elapsed, SavedGame.elapsed), else_=SavedGame.page_elapsed)


class State(StrEnum):
    NOT_BEGUN = "not-begun"
    TRYING = "trying"
    STUCK = "stuck"
    DONE = "done"


class Effort(NamedTuple):
    """Sums up one member's tries at one task. The moves and stars are those of the best clear."""

    touched_at: int
    time: int
    moves: int | None
    stars: int | None
    done_at: int | None = None  # for the first time
    hints: int = 0
    tries: int = 1
    misses: int = 0  # tries that ended with the task not done
    is_retried: bool = False  # they began it again before they had done it

    @property
    def is_done(self) -> bool:
        return self.moves is not None

    @property
    def dated_at(self) -> int:
        """Doing a task again changes neither its date nor whether it was late."""
        return self.done_at or self.touched_at

    def is_late(self, late_from: int | None) -> bool:
        return late_from is not None and self.dated_at >= late_from

    @property
    def was_hard(self) -> bool:
        lost_a_star = self.stars is not None and self.stars < MOST_STARS
        return bool(self.misses or self.hints) or self.is_retried or lost_a_star or self.time >= A_LONG_TIME


Efforts = Mapping[str, Effort]  # of one member at one assignment, by task


def _or_of_its_match(stored: ColumnElement[int | None], running: ColumnElement[int]) -> ColumnElement[int]:
    """Only a try that is under way costs a look at its match."""
    return func.coalesce(stored, select(running).where(SavedGame.slug == TaskTry.slug).scalar_subquery(), 0)


_KEY = (TaskTry.assignment_id, TaskTry.member_id, TaskTry.task)
_EFFORTS = select(
    *_KEY,
    func.max(_or_of_its_match(TaskTry.ended_at.expression, SavedGame.updated_at.expression)),
    func.sum(_or_of_its_match(TaskTry.time.expression, GAME_TIME)).cast(BigInteger),  # or PostgreSQL gives a decimal
    func.min(TaskTry.moves),
    func.max(TaskTry.stars),
    func.min(TaskTry.ended_at).filter(IS_DONE),
    func.sum(TaskTry.hints).cast(BigInteger),
    func.count(),
    func.count(TaskTry.ended_at) - func.count(TaskTry.moves),
    func.coalesce(func.min(TaskTry.id).filter(IS_DONE), func.max(TaskTry.id)) > func.min(TaskTry.id),
).group_by(*_KEY)
_OF_ASSIGNMENT = _EFFORTS.where(TaskTry.assignment_id == bindparam("assignment_id"))
_OF_MEMBER = _EFFORTS.where(
    TaskTry.assignment_id.in_(bindparam("assignment_ids", expanding=True)), TaskTry.member_id == bindparam("member_id")
)


def by_member(session: Session, assignment_id: int) -> dict[int, dict[str, Effort]]:
    found: dict[int, dict[str, Effort]] = {}
    for row in session.connection().execute(_OF_ASSIGNMENT, {"assignment_id": assignment_id}).all():
        found.setdefault(row[1], {})[row[2]] = Effort._make(row[3:])
    return found


def by_assignment(session: Session, member: Member, listed: Sequence[Assignment]) -> dict[int, dict[str, Effort]]:
    found: dict[int, dict[str, Effort]] = {assignment.id: {} for assignment in listed}
    for row in session.connection().execute(_OF_MEMBER, {"assignment_ids": list(found), "member_id": member.id}):
        found[row[0]][row[2]] = Effort._make(row[3:])
    return found


def states(efforts: Efforts, room: OpenRoom) -> dict[str, State]:
    """Returns the state of each task that one member has begun.

    They can be at work only on the last that they touched, and only if no round has called them away since.
    """
    called_at = room.latest_round.contest.opens_at if room.latest_round else 0
    last_touched_at = max([called_at, *(effort.touched_at for effort in efforts.values())])
    return {
        task: State.DONE if effort.is_done else _unfinished_state(effort, last_touched_at, room.now)
        for task, effort in efforts.items()
    }


def _unfinished_state(effort: Effort, last_touched_at: int, now: int) -> State:
    has_failed = effort.misses >= MISSES_TO_BE_STUCK or effort.tries >= TRIES_TO_BE_STUCK
    since_last_move = now - effort.touched_at
    is_at_work = effort.touched_at == last_touched_at and since_last_move < HAS_LEFT_AFTER
    is_taking_long = is_at_work and effort.time + since_last_move >= A_LONG_TIME
    return State.STUCK if has_failed or is_taking_long else State.TRYING


class Hardness(NamedTuple):
    task: str
    found_hard: int  # members
    begun: int


def hardest(everyones: Collection[Efforts], tasks: Sequence[str]) -> list[Hardness]:
    """Lists the tasks that anyone found hard. The one that most did comes first."""
    begun = Counter(task for efforts in everyones for task in efforts)
    hard = Counter(task for efforts in everyones for task, effort in efforts.items() if effort.was_hard)
    found = [Hardness(task, hard[task], begun[task]) for task in tasks if hard[task]]
    return sorted(found, key=lambda each: (-each.found_hard, each.begun))


def count_finished(session: Session, assignment: Assignment, members: Sequence[Member], size: int) -> int:
    """Counts those of the members who have done so many of the assignment's tasks."""
    finished = select(TaskTry.member_id).where(TaskTry.assignment_id == assignment.id, IS_DONE)
    finished = finished.group_by(TaskTry.member_id).having(func.count(TaskTry.task.distinct()) >= size)
    return len({member.id for member in members}.intersection(session.scalars(finished)))


def match_to_show(session: Session, assignment: Assignment, member: Member, task: str, *, first: bool) -> str | None:
    """Returns the slug of the best clear, or else of the latest try. One with no move is the last choice."""
    query = select(SavedGame.slug).join(TaskTry, TaskTry.slug == SavedGame.slug)
    query = query.where(TaskTry.assignment_id == assignment.id, TaskTry.member_id == member.id, TaskTry.task == task)
    order = [TaskTry.id.asc()] if first else [TaskTry.moves.asc().nulls_last(), TaskTry.id.desc()]
    return session.scalar(query.order_by(SavedGame.revision == 0, *order).limit(1))
