"""Lessons: a position, and a few moves to find in it."""

from dataclasses import dataclass
from enum import Enum, auto

from werkzeug.utils import cached_property

from webapp.games.gozigen import table
from webapp.games.gozigen.best_play import threats
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.rules import Position


class Goal(Enum):
    BEST_MOVE = auto()
    SURVIVE = auto()  # the opponent's next move


@dataclass(frozen=True)
class Lesson:
    number: int
    opening: tuple[str, ...]  # the moves that lead to it
    script: tuple[str, ...]  # the learner's moves and the replies. Only the last has others that are as right.
    goal: Goal = Goal.BEST_MOVE
    from_memory: bool = False  # covered pieces are shown only at its start

    @property
    def id(self) -> str:
        return f"lesson-{self.number}"

    @property
    def learner(self) -> int:
        return len(self.opening) % 2

    @property
    def next(self) -> "Lesson | None":
        return LESSONS.get(f"lesson-{self.number + 1}")

    def ply_at(self, position: Position) -> int | None:
        """Returns how far the script has come, or None once the lesson has ended."""
        return self._plies.get(position)

    def accepts(self, before: Position, after: Position) -> bool:
        if self.goal is Goal.SURVIVE:
            return after.winner != after.mover and not threats(after, after.mover)
        return table.score(after) == table.value(before)

    @cached_property
    def _plies(self) -> dict[Position, int]:
        return {position_after(self.opening + self.script[:ply]): ply for ply in range(len(self.script))}


def _moves(line: str) -> tuple[str, ...]:
    return tuple(line.split())


LESSONS = {
    lesson.id: lesson
    for lesson in (
        Lesson(1, _moves("L0 S3 L1 S7"), _moves("M2")),
        Lesson(2, _moves("L3 S0 M4 M5"), _moves("L5")),
        Lesson(3, _moves("M2 M1 L7 S6 L0 S3"), _moves("7-1")),
        Lesson(4, _moves("M0 S7 M2 S8 L7 L6 L3 M1"), _moves("3-1")),
        Lesson(5, _moves("S0 S3 L3 L4 S8 M5 L8 L6"), _moves("M2 M0 8-5"), from_memory=True),
        Lesson(6, _moves("L4 L0 S8 L1"), _moves("L2"), Goal.SURVIVE),
        Lesson(7, _moves("M3 M7 L1 S5"), _moves("L0 M2 M6")),
        Lesson(8, _moves("M4"), _moves("L4")),
    )
}
