"""What every operation needs. Tests swap the clock and the dice."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from random import Random, SystemRandom

from webapp.games.contract import Games
from webapp.live.streams import Events
from webapp.searches import Searches
from webapp.store.database import Database


def _milliseconds() -> int:
    return time.time_ns() // 1_000_000


@dataclass
class Site:
    database: Database
    games: Games
    now: Callable[[], int] = _milliseconds
    rng: Random = field(default_factory=SystemRandom)
    searches: Searches = field(default_factory=Searches)
    events: Events = field(init=False)

    def __post_init__(self) -> None:
        self.events = Events(self.database)

    def today(self) -> date:
        return day_of(self.now())


def day_of(milliseconds: int) -> date:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).date()
