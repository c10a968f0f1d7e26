"""The values that games and rankings both speak of."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple, Protocol


class Leaderboard(Protocol):
    """Each game has its own kind of leaderboard. Results are stored under the id, so it never changes."""

    @property
    def id(self) -> str: ...


class Order(Enum):
    LOWEST_FIRST = 1
    HIGHEST_FIRST = -1

    def sort_key(self, score: int) -> int:
        """Returns a key that sorts the best score first."""
        return score * int(self.value)


class Score(NamedTuple):
    value: int
    tiebreak: int = 0  # the lower, the better


@dataclass(frozen=True)
class Effort:
    plies: int
    milliseconds: int


class Unranked(StrEnum):
    """Says why a result does not count."""

    CUSTOM = "custom"
    IMPORTED = "imported"
    PRACTICE = "practice"
    COPY = "copy"
    UNDO = "undo"
    RESTARTED = "restarted"
    HINT = "hint"
    HELP_ELSEWHERE = "help-elsewhere"
    REVEALED = "revealed"
    RECORD_OPENED = "record-opened"
    SPOILER = "spoiler"
    REPEAT = "repeat"
    LATE = "late"
    REMOVED = "removed"
    GUEST = "guest"
    BOTH_SEATS = "both-seats"
    TAKEBACK = "takeback"
    SHORT = "short"
    ROOM = "room"
    RUN = "run"
    DUEL = "duel"
    ASSIGNMENT = "assignment"
    CHALLENGE = "challenge"
