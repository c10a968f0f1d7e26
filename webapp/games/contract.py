"""Defines what every game is. Saving, undo, replay, records and online play are written once, against this.

`parts.py` has what a game may also have: leaderboards, a bot, a coach and more.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec

if TYPE_CHECKING:
    from webapp.games.making import Maker
    from webapp.games.parts import Bot, Coach, Duelling, Pick, Pool, Race, Ranking, Solver, Tasks, Tutor

Options = TypeVar("Options", bound=msgspec.Struct)
Setup = TypeVar("Setup")
State = TypeVar("State")
Event = TypeVar("Event")

DRAW = "draw"


@dataclass(frozen=True)
class Deal(Generic[Options, Setup]):
    """A deal is a game that is ready to start."""

    options: Options  # dealing with these again restarts it
    setup: Setup


@dataclass(frozen=True)
class Step(Generic[State, Event]):
    """A step is a move, the state that it led to, and what to animate or announce. The first has no move."""

    move: str
    state: State
    event: Event | None = None


@dataclass(frozen=True)
class Outcome:
    winner: str | None  # a side, DRAW, or None when a solo game just stops


@dataclass(frozen=True)
class Viewpoint:
    """Says what one viewer may see."""

    revealed: bool = False  # what the rules hide, too
    playing: bool = False  # the viewer makes the next move
    draft: str = ""  # the move so far, where a page without JavaScript builds it over several requests
    hint: str = ""  # a move to point out
    concealed: bool = False  # nothing to plan a next move by


class Game(ABC, Generic[Options, Setup, State, Event]):
    """Holds one game's rules. Options, setups, states and events are frozen values that msgspec can store."""

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, ...]] = ("P1",)  # with two, it can be played online

    options_type: type[Options]  # each of its fields is a field of the form that starts a game
    setup_type: type[Setup]
    state_type: type[State]
    event_type: type[Event]
    start_settings: ClassVar[frozenset[str]] = frozenset()  # the form's fields that the start page keeps for a player

    ranking: "Ranking[Options, Setup, State] | None" = None
    bot: "Bot[Options, Setup, State] | None" = None
    solver: "Solver[Setup, State, Event] | None" = None
    tutor: "Tutor[Setup, State, Event] | None" = None  # in place of a solver
    race: "Race[Any, Options, Setup, State] | None" = None
    duel: "Duelling[Any, Options, Setup, State] | None" = None
    pool: "Pool[Options, Setup, State] | None" = None
    tasks: "Tasks[Options, Setup, State] | None" = None
    maker: "Maker[Options, Setup] | None" = None

    has_daily: ClassVar[bool] = False  # with `deal_for_contest`, and a ranking
    has_stars: ClassVar[bool] = False  # one overall ranking, by `total_stars`
    has_challenges: ClassVar[bool] = False  # anyone can play a finished game's deal against its `running_score`
    is_real_time: ClassVar[bool] = False  # time to think is an advantage, so a ranked game's moves stay shut

    @property
    def coach(self) -> "Coach[Setup, State] | None":
        return self.solver or self.tutor

    @abstractmethod
    def deal(self, options: Options, rng: Random) -> Deal[Options, Setup]: ...

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    def turn(self, state: State) -> str:
        return self.sides[0]

    @abstractmethod
    def play(self, setup: Setup, state: State, move: str, seen: Callable[[State], int]) -> Step[State, Event]:
        """Makes a move in an unfinished game, or raises Malformed or Illegal.

        A state holds no history. For a rule about repetition, `seen` counts a state's earlier turns.
        """

    @abstractmethod
    def outcome(self, setup: Setup, state: State) -> Outcome | None:
        """Returns None while the game goes on."""

    @abstractmethod
    def view(self, setup: Setup, state: State, viewpoint: Viewpoint) -> object:
        """Returns all that a page gets to see of a state."""

    @abstractmethod
    def read_setup(self, data: object) -> Setup:
        """Checks the setup in a record, and returns it or raises Malformed."""

    def write_setup(self, setup: Setup, states: Sequence[State]) -> object:
        """Returns the setup for a record, without anything private."""
        return setup

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        """Deals a game that goes on from a record."""
        return Deal(self.options_type(), setup)

    def pack_state(self, state: State) -> str:
        """Encodes a state for storage. A game with large states can override these four to be shorter than JSON."""
        return msgspec.json.encode(state).decode()

    def unpack_state(self, text: str) -> State:
        return msgspec.json.decode(text, type=self.state_type)

    def pack_event(self, event: Event) -> str:
        return msgspec.json.encode(event).decode()

    def unpack_event(self, text: str) -> Event:
        return msgspec.json.decode(text, type=self.event_type)

    @abstractmethod
    def report(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> dict[str, object]:
        """Returns the last state, as `asobiba replay` prints it."""

    def deal_for_contest(self, pick: "Pick", rng: Random) -> Deal[Options, Setup]:
        """Deals a daily challenge. Every entrant gets the same `pick`, and an `rng` with the same secret seed."""
        return self.deal(self.options_type(), rng)

    def total_stars(self, progress: Mapping[str, int]) -> int:
        """Sums a player's stars. `progress` is their best score on each leaderboard, ranked or not."""
        return 0

    def running_score(self, state: State) -> int:
        return 0

    def without_gravity(self, options: Options) -> Options:
        """Returns the options with which a real-time game goes on step by step."""
        return options

    def hides(self, state: State) -> bool:
        """Tells whether the board hides something that the moves would give away."""
        return False

    def shows_all(self, options: Options) -> bool:
        """Tells whether these options show what the board would otherwise hide."""
        return False

    def is_set_position(self, options: Options) -> bool:
        """Tells whether these options start from a position that the player chose."""
        return False


AnyGame = Game[Any, Any, Any, Any]
AnyDeal = Deal[Any, Any]
AnyStep = Step[Any, Any]
Games = Mapping[str, AnyGame]
