"""What a game gives to a worksheet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from flask import request

from webapp.games.contract import AnyGame, AnyStep
from webapp.games.refusals import Malformed
from webapp.web.view_models.controls import Control, Link


@dataclass(frozen=True)
class Problem:
    """A problem is a level or a puzzle on a worksheet."""

    id: str
    title: str
    goal: str
    setup: Any


@dataclass(frozen=True)
class Answer:
    moves: Sequence[str]
    note: str = ""


class Paper(ABC):
    """The game's template `paper.html` has the macros `instructions`, `drawing`, `blank`, `key` and `spoiler`."""

    field: ClassVar[str]  # of the address, which lists the problems

    def asked_ids(self) -> list[str]:
        """The field may come several times, as it does from ticked pictures."""
        return self.ids_in(", ".join(request.values.getlist(self.field)))

    @abstractmethod
    def ids_in(self, typed: str) -> list[str]:
        """Reads that field, and gives each id once."""

    def prints(self, task_id: str) -> bool:
        """Tells whether an assignment's task is a problem, and not something else such as a lesson."""
        return True

    @abstractmethod
    def problem(self, game: AnyGame, id: str) -> Problem:
        """Raises Malformed unless a player could pick this problem, which rules out a daily's."""

    def can_print(self, task_id: str) -> bool:
        return True

    def sort_out(self, game: AnyGame, ids: Sequence[str]) -> tuple[list[str], Malformed | None]:
        """Returns the ids that are right and the first mistake, so that a slip does not undo a whole choice."""
        known, mistake = [], None
        for id in ids:
            try:
                known.append(self.problem(game, id).id)
            except Malformed as refusal:
                mistake = mistake or refusal
        return known, mistake

    @abstractmethod
    def play_button(self, game: AnyGame, id: str) -> Control | Link: ...

    @abstractmethod
    def answer(self, steps: Sequence[AnyStep]) -> Answer:
        """Puts a solution into words. The first step is the start."""
