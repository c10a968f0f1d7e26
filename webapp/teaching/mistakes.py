"""Where a class went wrong in a task: each member's first mistake, as the game's solver sees it.

Only stored moves can be judged, and a move that was undone is gone once another is made in its place.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import func, select

from webapp.coaching import answers, fair_play
from webapp.games.contract import AnyGame, Step
from webapp.games.parts import Grade, Hint
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Assignment, Move, SavedGame, TaskTry
from webapp.teaching.tasks import Task

TRIES_JUDGED, PLIES_JUDGED = 3, 60  # of each member, and of each try
_MEMBERS_AT_A_TIME = 25  # so that a pupil's hint can go between two searches

Line = tuple[str, ...]  # one try's moves
Lines = tuple[Line, ...]  # one member's tries, in order


class Mistake(NamedTuple):
    state: Any  # before the move
    ply: int
    move: str
    better: Hint


class Pitfall(NamedTuple):
    """A pitfall is a position at which members made their first mistake."""

    state: Any
    ply: int
    played: Counter[str]  # how many of them made each move
    better: Hint


def lines_played(session: Session, assignment: Assignment, task: Task, member_ids: Collection[int]) -> list[Lines]:
    turn = func.row_number().over(partition_by=TaskTry.member_id, order_by=TaskTry.id)
    tries = select(TaskTry.member_id, SavedGame.id.label("game_id"), turn.label("turn"))
    tries = tries.join(SavedGame, SavedGame.slug == TaskTry.slug).where(SavedGame.last_ply > 0)
    made = tries.where(TaskTry.assignment_id == assignment.id, TaskTry.task == str(task)).subquery()
    query = select(made.c.member_id, made.c.turn, Move.text).join(Move, Move.game_id == made.c.game_id)
    query = query.where(made.c.turn <= TRIES_JUDGED, Move.ply.between(1, PLIES_JUDGED))

    moves: dict[int, dict[int, list[str]]] = {id: {} for id in member_ids}
    for member_id, turn_number, text in session.connection().execute(query.order_by(made.c.turn, Move.ply)):
        if member_id in moves:
            moves[member_id].setdefault(turn_number, []).append(text)
    return [tuple(map(tuple, own.values())) for own in moves.values() if own]


def commonest(site: Site, visitor: Visitor, game: AnyGame, setup: object, played: Sequence[Lines]) -> Pitfall | None:
    """Finds the pitfall that caught most. It is help, and a spoiler with no question. Call it outside a transaction."""
    if not (game.solver and game.solver.can_review(setup)):
        return None
    fair_play.check_solver(site, visitor, game, setup)
    by_position: dict[str, list[Mistake]] = {}
    for mistake in _search(site, visitor, game, setup, played):
        by_position.setdefault(game.pack_state(mistake.state), []).append(mistake)
    if not by_position:
        return None
    caught = max(by_position.values(), key=lambda mistakes: (len(mistakes), -mistakes[0].ply))
    state, ply, _move, better = caught[0]
    answers.open_unasked(site, visitor, game, setup, state)
    return Pitfall(state, ply, Counter(mistake.move for mistake in caught), better)


def _search(site: Site, visitor: Visitor, game: AnyGame, setup: object, played: Sequence[Lines]) -> list[Mistake]:
    assert game.solver, "the caller has checked"
    if not game.solver.thinks_long:
        site.database.end_shared_read()
        return _first_mistakes(game, setup, played)
    found = []
    for start in range(0, len(played), _MEMBERS_AT_A_TIME):
        some = played[start : start + _MEMBERS_AT_A_TIME]
        found += site.searches.run(visitor, _first_mistakes, game, setup, some, quick=game.solver.is_quick(setup))
    return found


def _first_mistakes(game: AnyGame, setup: object, played: Sequence[Lines]) -> list[Mistake]:
    """Judges a move only once, however many made it, and none that follows a mistake."""
    solver, start = game.solver, game.start(setup)
    assert solver, "the caller has checked"

    @cache
    def judge(state: Any, move: str) -> tuple[Any, Hint | None]:
        step = game.play(setup, state, move, lambda _: 0)
        is_own = game.turn(state) == game.turn(start)  # and not a bot's reply
        is_wrong = is_own and solver.review(setup, [Step("", state), step]).remarks[0].grade is not Grade.BEST
        return step.state, solver.hint(setup, state) if is_wrong else None

    def first_in(lines: Lines) -> Mistake | None:
        for line in lines:
            state = start
            for ply, move in enumerate(line):
                after, better = judge(state, move)
                if better:
                    return Mistake(state, ply, move, better)
                state = after
        return None

    return [mistake for lines in played if (mistake := first_in(lines))]
