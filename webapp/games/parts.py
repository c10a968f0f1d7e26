"""What a game may add to the contract. It inherits a part to have it, and shared code asks with `isinstance`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar, Generic, Protocol, TypeVar

import msgspec

from webapp.games.contract import Deal, Event, Options, Setup, State, Step
from webapp.games.ranking import Effort, Leaderboard, Order, Score, Unranked
from webapp.games.seating import Bots

T = TypeVar("T")
RaceOptions = TypeVar("RaceOptions", bound=msgspec.Struct)
OwnLeaderboard = TypeVar("OwnLeaderboard", bound=Leaderboard)


class Ranked(ABC, Generic[Options, Setup, State, OwnLeaderboard]):
    """It has leaderboards for games that are played alone or against a bot. Online ratings need no part."""

    order: ClassVar[Order] = Order.LOWEST_FIRST
    undo_is_free: ClassVar[bool] = False

    @abstractmethod
    def leaderboard_for(self, options: Options, bots: Bots) -> OwnLeaderboard | None:
        """Where such a game's result belongs."""

    def why_unranked(self, options: Options) -> Unranked | None:
        """If such a game does not count, from its start."""
        return None

    @abstractmethod
    def leaderboards(self) -> Sequence[OwnLeaderboard]:
        """The public ones to choose from. A game with very many gives its first, and overrides `find_leaderboard`."""

    def find_leaderboard(self, id: str) -> OwnLeaderboard | None:
        return next((each for each in self.leaderboards() if each.id == id), None)

    @abstractmethod
    def score(self, setup: Setup, state: State, effort: Effort) -> Score:
        """Of a game that its player has won, or of a solo game that has stopped."""

    def marks(self, setup: Setup, state: State) -> Sequence[str]:
        """Ids that a finished game adds to its player's progress, won or not, such as that a puzzle was tried."""
        return ()


class Pick(Protocol):
    """Chooses a contest's problem from a game's pool."""

    def __call__(self, pool: Sequence[T]) -> T: ...


class Contested(Ranked[Options, Setup, State, OwnLeaderboard]):
    """It can set everyone the same problem, as in a daily challenge."""

    @abstractmethod
    def deal_for_contest(self, pick: Pick, rng: Random) -> Deal[Options, Setup]:
        """Every entrant gets the same `pick`, and an `rng` with the same secret seed."""


class Raced(ABC, Generic[RaceOptions, Options, Setup, State]):
    """A room can race at it. A game for two needs no part to have an arena."""

    race_options_type: type[RaceOptions]  # what the host chooses
    race_retries: ClassVar[bool] = False  # undo, restart, skipping a stage and coming back are free
    race_ties_go_to_the_first: ClassVar[bool] = False  # who reached the sum; otherwise they are shared

    @abstractmethod
    def race_stages(self, options: RaceOptions, rng: Random) -> Sequence[Deal[Options, Setup]]:
        """What everyone plays, in order."""

    @abstractmethod
    def race_points(self, setup: Setup, state: State, plies: int) -> int:
        """What a stage is worth as it stands."""


class Bot(ABC, Generic[Options, Setup, State]):
    """The CPU can take a side."""

    levels: ClassVar[Sequence[str]]

    @abstractmethod
    def reply(self, setup: Setup, state: State, level: str, rng: Random) -> str: ...

    def own_bots(self, options: Options) -> Bots:
        """Those that come with a game, such as a puzzle's defender. The player then has no say in the seating."""
        return {}


@dataclass(frozen=True)
class Hint:
    move: str
    value: int  # how the game stands, in the game's own terms


class Grade(StrEnum):
    BEST = "best"
    SLOWER = "slower"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Remark:
    """A review's word on one move."""

    move: str
    grade: Grade
    better: str = ""
    cost: int = 0  # what was thrown away: moves, or a tutor's own measure


@dataclass(frozen=True)
class Review:
    values: Sequence[int]  # at the start and after each move, as in a Hint
    remarks: Sequence[Remark]  # one for each move


class Coach(ABC, Generic[Setup, State]):
    """It gives hints. For reviews too, a game is one of its two kinds: a Solver or a Tutor."""

    thinks_long: ClassVar[bool] = False  # perhaps for seconds, so it runs in another process

    @abstractmethod
    def hint(self, setup: Setup, state: State) -> Hint:
        """A best move in an unfinished game, or a Refusal."""

    def position_key(self, state: State) -> Hashable:
        """Equal for states of which the coach would say the same."""
        return state

    def problem(self, setup: Setup) -> str | None:
        """Names the fixed problem that this setup poses, if seeing it solved would spoil it."""
        return None


class Solver(Coach[Setup, State], Generic[Setup, State, Event]):
    """A coach that knows the exact value of every move."""

    @abstractmethod
    def review(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> Review: ...


class Rivalled(ABC, Generic[State]):
    """A finished game's deal can be played again by anyone, against its score."""

    @abstractmethod
    def running_score(self, state: State) -> int: ...


class Tutor(Coach[Setup, State], Rivalled[State], Generic[Setup, State, Event]):
    """A coach that is a bot with an opinion. It takes time over each move, so what it finds is kept."""

    thinks_long = True

    @abstractmethod
    def remarks_on(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> list[Remark]:
        """On each step after the first."""

    @abstractmethod
    def play_on(self, setup: Setup, state: State, count: int) -> list[str]:
        """Its next so many moves. Those after its game has ended are empty."""


class HidesPieces(ABC, Generic[Options, State]):
    """Its board hides something that the moves would give away."""

    @abstractmethod
    def hides(self, state: State) -> bool: ...

    @abstractmethod
    def shows_all(self, options: Options) -> bool:
        """Whether such a game is played with nothing hidden."""


class SetsPositions(ABC, Generic[Options]):
    """A player can start it from a position of their choice."""

    @abstractmethod
    def is_set_position(self, options: Options) -> bool: ...


class RealTime(ABC, Generic[Options]):
    """It can be played against gravity. Time to think is then an advantage, so a ranked game's moves stay shut."""

    @abstractmethod
    def without_gravity(self, options: Options) -> Options:
        """The same options if the game has none already."""
