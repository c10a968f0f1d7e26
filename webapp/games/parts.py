"""The optional parts of a game. A game that has one sets it as an attribute, such as `game.bot`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from webapp.games.contract import Deal, Event, Options, Setup, State, Step
from webapp.games.making import Published
from webapp.games.ranking import Effort, Leaderboard, Order, Score, Unranked
from webapp.games.seating import Bots

T = TypeVar("T")
RaceOptions = TypeVar("RaceOptions", bound=msgspec.Struct)
DuelOptions = TypeVar("DuelOptions", bound=msgspec.Struct)


class Ranking(ABC, Generic[Options, Setup, State]):
    """Scores the games that are played alone or against a bot. Online ratings need no part."""

    order: ClassVar[Order] = Order.LOWEST_FIRST
    undo_is_free: ClassVar[bool] = False

    @abstractmethod
    def leaderboard_for(self, options: Options, bots: Bots) -> Leaderboard | None: ...

    def why_unranked(self, options: Options) -> Unranked | None:
        """Returns the reason if a game with these options does not count, even at its start."""
        return None

    @abstractmethod
    def leaderboards(self) -> Sequence[Leaderboard]:
        """Lists the public leaderboards. A game with very many lists its first, and overrides `find_leaderboard`."""

    def find_leaderboard(self, id: str) -> Leaderboard | None:
        return next((each for each in self.leaderboards() if each.id == id), None)

    @abstractmethod
    def score(self, setup: Setup, state: State, effort: Effort) -> Score:
        """Scores a game that its player has won, or a solo game that has stopped."""

    def marks(self, setup: Setup, state: State) -> Sequence[str]:
        """Returns ids for the player's progress that any finished game earns, such as that a puzzle was tried."""
        return ()


class Pick(Protocol):
    """Chooses a contest's problem from a game's pool."""

    def __call__(self, pool: Sequence[T]) -> T: ...


class Race(ABC, Generic[RaceOptions, Options, Setup, State]):
    """Lets a room race at a solo game. A game for two needs no part to have an arena."""

    options_type: type[RaceOptions]  # what the host chooses
    allows_undo: ClassVar[bool] = False  # and skipping a stage; in any race a player may start again
    ties_go_to_the_first: ClassVar[bool] = False  # who reached the sum; otherwise they are shared

    @abstractmethod
    def stages(self, options: RaceOptions, rng: Random) -> Sequence[Deal[Options, Setup]]:
        """Deals what everyone plays, in order."""

    @abstractmethod
    def points(self, setup: Setup, state: State, plies: int) -> int:
        """Returns what a stage is worth as it stands."""

    def needs_no_player(self, before: State, move: str) -> bool:
        """Tells whether a game in real time would have made this move by itself. Making it is not taking part."""
        return False

    def task_id(self, options: Options) -> str | None:
        """Returns the id of the task that a stage was dealt from, if it is one."""
        return None

    def with_published(self, options: RaceOptions, find: Callable[[str], Published]) -> RaceOptions:
        """Copies each published level that the options name into them, so that a race outlives its withdrawal."""
        return options

    def without_repeats(
        self, options: RaceOptions, earlier: Iterable[tuple[RaceOptions, str]], rng: Random
    ) -> RaceOptions:
        """Writes into the options a draw that avoids a room's `earlier` races, each given with its seed."""
        return options


class Duelling(ABC, Generic[DuelOptions, Options, Setup, State]):
    """Lets two friends play a solo game against each other. The higher `running_score` wins, unless it is a sprint."""

    options_type: type[DuelOptions]  # what the two choose
    seconds: ClassVar[int]
    is_sprint: ClassVar[bool] = False  # the first to finish wins at once, and undo and restart are free

    @abstractmethod
    def handicaps(self, options: DuelOptions) -> Sequence[int]:
        """Lists the handicaps that can be had with these options, the lightest first."""

    @abstractmethod
    def deals(
        self, options: DuelOptions, handicap: int, met: Container[str], rng: Random
    ) -> tuple[Deal[Options, Setup], Deal[Options, Setup]]:
        """Deals one game as usual and one with the handicap, which may be 0. `met` has problems to do without."""

    def settled(self, options: DuelOptions, find: Callable[[str], Published]) -> DuelOptions:
        """Checks the options, and adds whatever must be looked up."""
        return options

    def for_rematch(self, options: DuelOptions) -> DuelOptions:
        return options

    def outline(self, state: State) -> Sequence[int]:
        """Returns the height of each column, if a rival may see that much of the board."""
        return ()


class PoolPuzzle(NamedTuple):
    id: str
    length: int  # the moves that it needs
    themes: Sequence[str] = ()


class Pool(ABC, Generic[Options, Setup, State]):
    """Holds many puzzles of known length, which gives the game training and runs."""

    seconds_for_a_miss: ClassVar[int] = 0  # in a run

    @abstractmethod
    def puzzles(self) -> Mapping[str, PoolPuzzle]: ...

    @abstractmethod
    def deal(self, id: str) -> Deal[Options, Setup]: ...

    @abstractmethod
    def first_rating(self, length: int) -> float:
        """Returns the rating of a player who would succeed with half the puzzles of that length."""

    @abstractmethod
    def length_at(self, rung: int) -> int:
        """Returns the length of a run's puzzle, counting the rungs of its ladder from 0."""

    @abstractmethod
    def points(self, setup: Setup, state: State, moves: int) -> int:
        """Returns what a puzzle that has ended is worth, which is 0 unless it is solved."""

    def is_success(self, points: int) -> bool:
        return points > 0

    def most_moves(self, setup: Setup) -> int | None:
        """Returns how many moves a success may take, if a player can solve the puzzle in more."""
        return None


class Tasks(ABC, Generic[Options, Setup, State]):
    """Lets a room's host set the game's levels, lessons or puzzles in an assignment."""

    @abstractmethod
    def options_for(self, id: str) -> Options | None:
        """Returns the options that deal the task, if there is one with this id."""

    @abstractmethod
    def is_done(self, setup: Setup, state: State) -> bool:
        """Tells whether a match that has ended in this state has done its task."""

    def stars(self, setup: Setup, plies: int) -> int | None:
        """Grades a match that has done its task."""
        return None


class Bot(ABC, Generic[Options, Setup, State]):
    """Lets the CPU take a side."""

    levels: ClassVar[Sequence[str]]

    @abstractmethod
    def reply(self, setup: Setup, state: State, level: str, rng: Random) -> str: ...

    def own_bots(self, options: Options) -> Bots:
        """Returns the bots that the options bring, such as a puzzle's defender. They override the player's seating."""
        return {}


@dataclass(frozen=True)
class Hint:
    move: str
    value: int  # how the game stands, in the game's own terms


@dataclass(frozen=True)
class SoFar(Generic[State]):
    draft: str = ""  # how the move has begun, which matters if that cannot be taken back
    repeated: Sequence[State] = ()  # the states that have come up more than once


class Grade(StrEnum):
    BEST = "best"
    SLOWER = "slower"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Remark:
    """A review has one remark for each move."""

    move: str
    grade: Grade
    better: str = ""
    cost: int = 0  # what was thrown away: moves, or a tutor's own measure


@dataclass(frozen=True)
class Review:
    values: Sequence[int]  # at the start and after each move, as in a Hint
    remarks: Sequence[Remark]


class Coach(ABC, Generic[Setup, State]):
    """Gives hints. A game's coach is a Solver or a Tutor, which review a game in different ways."""

    thinks_long: ClassVar[bool] = False  # perhaps for seconds, so it runs in another process

    @abstractmethod
    def hint(self, setup: Setup, state: State) -> Hint:
        """Finds a best move in an unfinished game, or raises a Refusal."""

    def hint_in_match(self, setup: Setup, state: State, so_far: SoFar[State]) -> Hint:
        """Finds a best move in a game where more matters than the state."""
        return self.hint(setup, state)

    def is_quick(self, setup: Setup) -> bool:
        """Tells whether the search is known to be small, so that it need not wait behind a huge one."""
        return True

    def can_review(self, setup: Setup) -> bool:
        return True

    def position_key(self, state: State) -> Hashable:
        """Returns equal keys for states of which the coach would say the same."""
        return state

    def problem(self, setup: Setup) -> str | None:
        """Names the fixed problem that this setup poses, if seeing it solved would spoil it."""
        return None


class Solver(Coach[Setup, State], Generic[Setup, State, Event]):
    """A solver knows the exact value of every move."""

    @abstractmethod
    def review(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> Review: ...


class Tutor(Coach[Setup, State], Generic[Setup, State, Event]):
    """A tutor is a bot with an opinion. It takes time over each move, so what it finds is stored."""

    thinks_long = True

    @abstractmethod
    def remarks_on(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> list[Remark]:
        """Returns a remark for each step after the first."""

    @abstractmethod
    def play_on(self, setup: Setup, state: State, count: int) -> list[str]:
        """Returns the tutor's next `count` moves. Those after its game has ended are empty."""
