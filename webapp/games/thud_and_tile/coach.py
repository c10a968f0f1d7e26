"""Hints and reviews. The bot gives them, except in a lesson, where the right moves are those that pass it."""

from collections.abc import Hashable, Sequence
from itertools import islice, pairwise

from webapp.games.contract import Step
from webapp.games.parts import Grade, Hint, Remark, SoFar, Tutor
from webapp.games.refusals import Illegal
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.placements import placements_of
from webapp.games.thud_and_tile.bot.search import Search, play_on
from webapp.games.thud_and_tile.lessons import LESSONS, Lesson
from webapp.games.thud_and_tile.rules import Lock, Setup, State
from webapp.games.thud_and_tile.steering import read_draft, steer

# In the worth that `bot/judgement.py` gives. A needless hole costs about the first.
_POOR, _VERY_POOR = 5, 20


class ThudAndTileTutor(Tutor[Setup, State, Lock]):
    def hint(self, setup: Setup, state: State) -> Hint:
        return self.hint_in_match(setup, state, SoFar())

    def hint_in_match(self, setup: Setup, state: State, so_far: SoFar[State]) -> Hint:
        draft = read_draft(so_far.draft)
        if len(placements_of(state, draft)) == 1:
            raise Illegal("This piece has only one place left to go. Ask for a hint with the next one.")
        if lesson := LESSONS.get(setup.lesson):
            move = _passing_move(lesson, state, draft)
            if not move:
                raise Illegal("The lesson can no longer be passed from here. Restart it.")
        else:
            move, _worth = Search(state, setup.erase_line).best(draft)
        return Hint(move, state.score.total)

    def position_key(self, state: State) -> Hashable:
        return state.field, state.queue[:1]

    def remarks_on(self, setup: Setup, steps: Sequence[Step[State, Lock]]) -> list[Remark]:
        return [_remark_on(setup, before.state, step) for before, step in pairwise(steps)]

    def play_on(self, setup: Setup, state: State, count: int) -> list[str]:
        if lesson := LESSONS.get(setup.lesson):
            moves = lesson.moves[state.played :][:count]
        else:
            moves = [move for move, _state in islice(play_on(setup, state), count)]
        return moves + [""] * (count - len(moves))


def _remark_on(setup: Setup, before: State, step: Step[State, Lock]) -> Remark:
    if lesson := LESSONS.get(setup.lesson):
        if _can_pass(lesson, step.state):
            return Remark(step.move, Grade.BEST)
        if better := _passing_move(lesson, before):
            return Remark(step.move, Grade.BLUNDER, better, _VERY_POOR)
    return _bots_remark(Search(before, setup.erase_line), step.move)


def _bots_remark(search: Search, move: str) -> Remark:
    best, worth = search.best()
    loss = worth - search.worth_of(move)
    if loss <= 0:
        return Remark(move, Grade.BEST)
    grade = Grade.BLUNDER if loss >= _VERY_POOR else Grade.SLOWER if loss >= _POOR else Grade.BEST
    return Remark(move, grade, best, round(loss))


def _can_pass(lesson: Lesson, state: State) -> bool:
    return _passing_move(lesson, state) is not None if state.falling else lesson.is_passed(state)


def _passing_move(lesson: Lesson, state: State, draft: str = "") -> str | None:
    """Finds a move after which the lesson can be passed. The place that the page outlines is tried first."""
    assert state.falling, "the game is over"
    placements = placements_of(state, draft)
    outlined = steer(state.field, state.falling, lesson.moves[state.played])
    for place in sorted(placements, key=lambda each: each != outlined):
        after, _lock = rules.play(lesson.setup, state, placements[place])
        if _can_pass(lesson, after):
            return placements[place]
    return None
