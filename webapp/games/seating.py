"""Who takes the other side of a game for two, who starts, and on what clock."""

from collections.abc import Mapping
from enum import StrEnum

import msgspec

LOCAL, FRIEND, ANYONE = "local", "friend", "anyone"  # any other opponent is one of a bot's levels

Bots = Mapping[str, str]  # a level for each side that a bot takes


class First(StrEnum):
    ME = "me"
    OPPONENT = "opponent"
    RANDOM = "random"


class Clock(StrEnum):
    """A clock is written as its minutes, and the seconds that are added for each move."""

    NONE = "none"
    BULLET = "1+1"
    BLITZ = "3+2"
    RAPID = "10+0"

    @property
    def initial(self) -> int | None:
        """Returns each side's time at the start, in milliseconds."""
        return None if self is Clock.NONE else int(self.partition("+")[0]) * 60_000

    @property
    def increment(self) -> int:
        return int(self.partition("+")[2] or 0) * 1000


class Seating(msgspec.Struct, frozen=True):
    opponent: str = LOCAL
    first: First = First.ME
    clock: Clock = Clock.NONE  # online
