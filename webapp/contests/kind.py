"""What tells one kind of contest from another. `attempts.py` does the rest, for all kinds alike."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from webapp.games.contract import AnyGame, Opening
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
    def window(self, label: str) -> Window:
        """An attempt counts if it starts within this."""

    @abstractmethod
    def opening(self, site: Site, session: Session, contest: Contest, game: AnyGame) -> Opening[Any]:
        """The same for every entrant."""

    @abstractmethod
    def score(self, match: Match) -> tuple[int, int]:
        """A finished attempt's result and tie-break. Lower is better."""

    def leaderboard(self, label: str) -> str:
        return f"{self.name}/{label}"
