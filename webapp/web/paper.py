"""What a game gives to a worksheet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from webapp.games.contract import AnyGame, AnyStep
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

    @abstractmethod
    def ids_in(self, typed: str) -> list[str]:
        """Reads that field, and gives each id once."""

    @abstractmethod
    def problem(self, game: AnyGame, id: str) -> Problem:
        """Raises Malformed unless a player could pick this problem, which rules out a daily's."""

    @abstractmethod
    def play_button(self, game: AnyGame, id: str) -> Control | Link: ...

    @abstractmethod
    def answer(self, steps: Sequence[AnyStep]) -> Answer:
        """Puts a solution into words. The first step is the start."""
