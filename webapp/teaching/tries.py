"""A member's tries at an assignment's tasks: beginning one, and noting how it went."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from webapp.games.refusals import Illegal, Malformed, excerpt
from webapp.live import topics
from webapp.matches import opening, queries
from webapp.matches.match import LONGEST_GAP, Match
from webapp.matches.starting import Starter
from webapp.players import receipts
from webapp.rooms import members
from webapp.rooms.room import OpenRoom
from webapp.store.database import Session
from webapp.store.models import Assignment, Member, Player, Room, SavedGame, TaskTry
from webapp.teaching import assignments, tasks
from webapp.teaching.tasks import Task

KIND = "assignment"
IS_DONE = TaskTry.moves.is_not(None)

_OF_MATCH = (
    select(TaskTry, Assignment, Member, Room)
    .join_from(TaskTry, Assignment)
    .join_from(TaskTry, Member)
    .join_from(Assignment, Room)
    .where(TaskTry.slug == bindparam("slug"))
)


class Try(NamedTuple):
    row: TaskTry
    assignment: Assignment
    member: Member
    room: Room


def of_match(session: Session, slug: str) -> Try | None:
    found = session.execute(_OF_MATCH, {"slug": slug}).first()
    return Try(*found) if found else None


def best_stars(session: Session, assignment: Assignment, member: Member) -> dict[str, int | None]:
    """Returns the tasks that the member has done, each with its stars if it has any."""
    done = select(TaskTry.task, TaskTry.stars).filter_by(assignment_id=assignment.id, member_id=member.id)
    return dict(session.execute(done.where(IS_DONE).order_by(TaskTry.stars)).all())


def next_task(all_tasks: Sequence[Task], done: Container[str], after: str | None = None) -> Task | None:
    """Returns the first task that is not done. With `after`, the search starts past that one and goes round."""
    names = [str(task) for task in all_tasks]
    start = names.index(after) + 1 if after in names else 0
    in_turn = [*all_tasks[start:], *all_tasks[:start]]
    return next((task for task in in_turn if str(task) not in done and str(task) != after), None)


def play(room: OpenRoom, assignment: Assignment, named: str) -> str | None:
    """Returns the slug of the visitor's match of the named task, or else of the first that is not done, if any."""
    member = room.require_member()
    if not assignment.is_for(member):
        raise Illegal("This assignment is for other players.")
    all_tasks = assignments.tasks_of(room.site, assignment)
    if not named:
        task = next_task(all_tasks, best_stars(room.session, assignment, member))
    elif not (task := next((each for each in all_tasks if str(each) == named), None)):
        raise Malformed("This assignment has no task called “%(name)s”.", name=excerpt(named))
    if not task:
        return None
    if room.is_open:
        room.row.active_at = room.now  # or a class would close on its pupils in a long lesson
    starter = Starter.enrolling(room.site, room.session, room.visitor, task.game)
    slug = _under_way(room.session, assignment, member, task) or _start(starter, task, assignment, member)
    receipts.note(room.session, room.visitor, slug=slug)
    return slug


def _under_way(session: Session, assignment: Assignment, member: Member, task: Task) -> str | None:
    """Only the latest try can be gone on with, since an earlier one was left for a restart."""
    own = select(TaskTry.slug).filter_by(assignment_id=assignment.id, member_id=member.id, task=str(task))
    latest = own.order_by(TaskTry.id.desc()).limit(1).scalar_subquery()
    query = select(SavedGame.slug).where(SavedGame.slug == latest, queries.UNFINISHED)
    return session.scalar(query.where(queries.played_by(member.player_id)))


def _start(starter: Starter, task: Task, assignment: Assignment, member: Member) -> str:
    deal = tasks.deal(starter.session, task)
    match = starter.start(opening.without_seating(task.game, deal, KIND))
    _add(match, assignment, member, str(task))
    return match.row.slug


def add_another(match: Match, earlier: Try | None) -> None:
    """Makes a restart or a copy count as its player's next try, if the assignment is still theirs."""
    if earlier and match.require_player().id == earlier.member.player_id and earlier.assignment.is_for(earlier.member):
        _add(match, earlier.assignment, earlier.member, earlier.row.task)


def _add(match: Match, assignment: Assignment, member: Member, task: str) -> None:
    row = TaskTry(assignment_id=assignment.id, member_id=member.id, task=task, slug=match.row.slug, begun_at=match.now)
    match.session.add(row)
    _tell(match, match.session.get_one(Room, assignment.room_id))


def count_hint(match: Match, tried: Try) -> None:
    tried.row.hints += 1
    _tell(match, tried.room)


def end(match: Match, tried: Try) -> None:
    rules, ply = match.game.tasks, match.row.ply
    tried.row.ended_at, tried.row.time = match.now, _time_spent(match)
    if rules and match.over and rules.is_done(match.setup, match.step.state):
        tried.row.moves = len(range(0, ply, len(match.game.sides)))  # the player moves first
        tried.row.stars = rules.stars(match.setup, ply)
    _tell(match, tried.room)


def _time_spent(match: Match) -> int:
    """A match's own time starts with its first move, and most lessons have only one. So the look before it counts."""
    left_out = match.row.updated_at - match.row.created_at - match.time
    return match.time + max(0, min(left_out, LONGEST_GAP))


def forget_match(match: Match, tried: Try) -> None:
    if tried.row.ended_at is None:
        end(match, tried)
    tried.row.slug = None


def _tell(match: Match, room: Room) -> None:
    topics.publish(match.session, [topics.of_progress(room.slug)], match.now)


def hand_over(session: Session, seat: Member, taker: Member) -> None:
    """Gives a seat's tries, and the assignments that were for it, to another seat in the same room."""
    session.execute(update(TaskTry).filter_by(member_id=seat.id).values(member_id=taker.id))
    for assignment in session.scalars(select(Assignment).filter_by(room_id=seat.room_id)):
        if assignment.member_ids and seat.id in assignment.member_ids:
            assignment.member_ids = sorted({*assignment.member_ids, taker.id} - {seat.id})


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Where both have a seat in one room, the guest's is about to go."""
    own_seats = {seat.room_id: seat for seat in members.memberships(session, account)}
    for seat in members.memberships(session, guest):
        if seat.room_id in own_seats:
            hand_over(session, seat, own_seats[seat.room_id])
