"""What tells apart the contests that have a leaderboard. `attempts.py` does the rest, for all of them alike."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from webapp.games.parts import Pick
from webapp.games.ranking import Score
from webapp.matches.match import Match
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest


class Window(NamedTuple):
    opens_at: int
    closes_at: int


class Kind(ABC):
    """A contest is named by its kind, its game and a label. It is stored, with its secret seed, at its first entry."""

    name: ClassVar[str]

    @abstractmethod
    def window(self, session: Session, label: str) -> Window:
        """An attempt counts if it starts within this."""

    @abstractmethod
    def picker(self, site: Site, session: Session, contest: Contest) -> Pick:
        """It picks the same for every entrant."""

    @abstractmethod
    def score(self, match: Match) -> Score:
        """The scoring rule, for a finished attempt."""

    def leaderboard(self, label: str) -> str:
        return f"{self.name}/{label}"
