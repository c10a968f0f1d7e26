"""What a game is. Saving, undo, replay, export and ranking are written once, against this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

Setup = TypeVar("Setup")
State = TypeVar("State")
Event = TypeVar("Event")

DRAW = "draw"
RATING_BOARD = "rating"  # of online games

T = TypeVar("T")


class Unranked(StrEnum):
    """Why a result does not count."""

    CUSTOM = "custom"
    IMPORTED = "imported"
    PRACTICE = "practice"
    COPY = "copy"
    UNDO = "undo"
    HINT = "hint"
    REVEALED = "revealed"
    RECORD_OPENED = "record-opened"
    SPOILER = "spoiler"
    REPEAT = "repeat"
    REMOVED = "removed"
    GUEST = "guest"
    BOTH_SEATS = "both-seats"
    TAKEBACK = "takeback"
    SHORT = "short"


class Pick(Protocol):
    """Chooses a contest's problem from a game's pool."""

    def __call__(self, pool: Sequence[T]) -> T: ...


@dataclass(frozen=True)
class Step(Generic[State, Event]):
    """A move, the state that it led to, and what to animate or announce. The start has no move."""

    move: str
    state: State
    event: Event | None = None


@dataclass(frozen=True)
class Outcome:
    winner: str | None  # a side, DRAW, or None when a solo game just stops


@dataclass(frozen=True)
class Opening(Generic[Setup]):
    """How a new game begins."""

    setup: Setup
    options: Mapping[str, str]  # passing these to `open` again restarts the game
    board: str | None = None  # the leaderboard that its result belongs to
    unranked: Unranked | None = None
    cpu: Mapping[str, str] = field(default_factory=dict)  # side → level; the player takes the other sides
    revealed: bool = False
    invited: str | None = None  # a side left free for a friend, which makes it an online game


@dataclass(frozen=True)
class Sight:
    """What one viewer may see."""

    revealed: bool = False  # what the rules hide, too
    playing: bool = False  # the viewer makes the next move
    draft: str = ""  # the move so far, where a page without JavaScript builds it over several requests
    hint: str = ""  # a move to point out
    concealed: bool = False  # nothing to plan a next move by


@dataclass(frozen=True)
class Effort:
    plies: int
    milliseconds: int  # between the moves, with long breaks cut short
    since_start: int  # milliseconds, uncut


@dataclass(frozen=True)
class Hint:
    move: str
    value: int  # how the game stands, in the game's own terms


@dataclass(frozen=True)
class Remark:
    """A review's word on one move."""

    move: str
    grade: Literal["best", "slower", "blunder"]
    better: str = ""
    cost: int = 0  # moves thrown away


@dataclass(frozen=True)
class Review:
    values: Sequence[int]  # at the start and after each move, as in a Hint
    remarks: Sequence[Remark]  # one for each move


class Game(ABC, Generic[Setup, State, Event]):
    """The rules of one game. Setups, states and events are frozen values that msgspec can store."""

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, ...]] = ("P1",)
    ranked_after_undo: ClassVar[bool] = False
    shut_while_ranked: ClassVar[bool] = False  # its replay and record, until it ends
    daily: ClassVar[bool] = False  # it has `challenge`
    coached: ClassVar[bool] = False  # it has `hint` and `review`
    searches: ClassVar[bool] = False  # those may take seconds, so they run in another process

    setup_type: type[Setup]
    state_type: type[State]
    event_type: type[Event]

    @abstractmethod
    def open(self, options: Mapping[str, str], rng: Random) -> Opening[Setup]:
        """A new game from a form's fields, all optional."""

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    @abstractmethod
    def play(self, setup: Setup, state: State, move: str, seen: Callable[[State], int]) -> Step[State, Event]:
        """Makes a move in an unfinished game, or raises Malformed or Illegal.

        A state holds no history. For a rule about repetition, `seen` counts a state's earlier turns.
        """

    @abstractmethod
    def outcome(self, setup: Setup, state: State) -> Outcome | None:
        """None while the game goes on."""

    @abstractmethod
    def view(self, setup: Setup, state: State, sight: Sight) -> object:
        """All that a template gets to see of a state."""

    @abstractmethod
    def score(self, setup: Setup, state: State, effort: Effort) -> tuple[int, int]:
        """A finished game's result and tie-break. Lower is better."""

    @abstractmethod
    def read_setup(self, data: object) -> Setup:
        """A record's setup, checked."""

    @abstractmethod
    def write_setup(self, setup: Setup, states: Sequence[State]) -> object:
        """The setup for a record, without anything private."""

    @abstractmethod
    def report(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> dict[str, object]:
        """The last state, as `asobiba replay` prints it."""

    def adopt(self, setup: Setup, rng: Random) -> Opening[Setup]:
        """How an imported record goes on."""
        return Opening(setup, {})

    def sample(self) -> tuple[Setup, Sequence[str]]:
        """A setup and moves that lead to a good picture of the game."""
        return self.open({}, Random(0)).setup, ()

    def turn(self, state: State) -> str:
        return self.sides[0]

    def reply(self, setup: Setup, state: State, level: str, rng: Random) -> str:
        """The CPU's move, in a game whose openings seat one."""
        raise NotImplementedError

    def challenge(self, pick: Pick, rng: Random) -> Opening[Setup]:
        """A contest's game. Everyone gets an `rng` with the same secret seed."""
        raise NotImplementedError

    def hint(self, setup: Setup, state: State) -> Hint:
        """A best move in an unfinished game, or a Refusal."""
        raise NotImplementedError

    def review(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> Review:
        raise NotImplementedError

    def hides(self, state: State) -> bool:
        """Whether the moves so far would give away something that the board hides."""
        return False

    def subject(self, setup: Setup) -> str | None:
        """Names the fixed problem that this setup poses, if seeing it solved would spoil it."""
        return None

    def position_key(self, state: State) -> Hashable:
        """Equal for states of which the coach would say the same."""
        return state

    def without_gravity(self, options: Mapping[str, str]) -> Mapping[str, str] | None:
        """For a game in real time, its options once nothing moves by itself."""
        return None

    def boards(self) -> Sequence[str]:
        """The game's lasting leaderboards."""
        return ()

    def find_board(self, query: Mapping[str, str]) -> str:
        """The leaderboard that a page's query asks for; by default, the one that `open` would rank on."""
        return self.open(query, Random(0)).board or self.boards()[0]


AnyGame = Game[Any, Any, Any]
Games = Mapping[str, AnyGame]
