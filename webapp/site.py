"""What every operation needs. Tests swap the clock and the dice."""

import string
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from webapp.choices import Choices
from webapp.clock import SteadyClock
from webapp.games.contract import Games
from webapp.jobs import Job
from webapp.live.presence import Presence
from webapp.live.streams import Streams
from webapp.quota import Quota
from webapp.searches.asking import Searches
from webapp.store.database import Database

SLUG_LENGTH = 12
MINUTE, DAY = 60_000, 86_400_000  # all times are in milliseconds


def new_slug(rng: Random) -> str:
    """Returns an id for an address, which nobody can guess."""
    return "".join(rng.choices(string.ascii_letters + string.digits, k=SLUG_LENGTH))


@dataclass
class Site:
    database: Database
    games: Games
    clock: SteadyClock = field(default_factory=SteadyClock)
    rng: Random = field(default_factory=SystemRandom)
    searches: Searches = field(default_factory=Searches)
    quota: Quota = field(default_factory=Quota)
    jobs: list[Job] = field(default_factory=list)
    # The age of the oldest move that is waiting or running in this process, or 0 if there is none.
    move_backlog: Callable[[], int] = field(default=lambda: 0)
    is_busy: Callable[[], bool] = field(default=lambda: False)  # any request has had to wait long
    downtime: int = 0  # how long site time has stood still in all, as the sweep last saw it
    streams: Streams = field(init=False)
    presence: Presence = field(init=False)
    choices: Choices = field(init=False)  # the owner's

    def __post_init__(self) -> None:
        self.streams = Streams(self.database)
        self.presence = Presence(self.streams, self.now)
        self.choices = Choices(self.database, self.now)

    def now(self) -> int:
        return self.clock.now()
