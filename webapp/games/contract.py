"""What every game is. Saving, undo, replay, records and online play are written once, against this.

`parts.py` has what a game may add: leaderboards, a bot, a coach and more.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

Options = TypeVar("Options", bound=msgspec.Struct)
Setup = TypeVar("Setup")
State = TypeVar("State")
Event = TypeVar("Event")

DRAW = "draw"


@dataclass(frozen=True)
class Deal(Generic[Options, Setup]):
    """A game that is ready to start."""

    options: Options  # dealing with these again restarts it
    setup: Setup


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
class Viewpoint:
    """What one viewer may see."""

    revealed: bool = False  # what the rules hide, too
    playing: bool = False  # the viewer makes the next move
    draft: str = ""  # the move so far, where a page without JavaScript builds it over several requests
    hint: str = ""  # a move to point out
    concealed: bool = False  # nothing to plan a next move by


class Game(ABC, Generic[Options, Setup, State, Event]):
    """The rules of one game. Options, setups, states and events are frozen values that msgspec can store."""

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, ...]] = ("P1",)  # with two, it can be played online

    options_type: type[Options]  # each of its fields is a field of the form that starts a game
    setup_type: type[Setup]
    state_type: type[State]
    event_type: type[Event]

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
        """None while the game goes on."""

    @abstractmethod
    def view(self, setup: Setup, state: State, viewpoint: Viewpoint) -> object:
        """All that a page gets to see of a state."""

    @abstractmethod
    def read_setup(self, data: object) -> Setup:
        """A record's setup, checked."""

    def write_setup(self, setup: Setup, states: Sequence[State]) -> object:
        """The setup for a record, without anything private."""
        return setup

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        """How a game goes on from a record."""
        return Deal(self.options_type(), setup)

    def pack_state(self, state: State) -> str:
        """As it is stored after each move. A game with large states can make these four shorter than JSON."""
        return msgspec.json.encode(state).decode()

    def unpack_state(self, text: str) -> State:
        return msgspec.json.decode(text, type=self.state_type)

    def pack_event(self, event: Event) -> str:
        return msgspec.json.encode(event).decode()

    def unpack_event(self, text: str) -> Event:
        return msgspec.json.decode(text, type=self.event_type)

    @abstractmethod
    def report(self, setup: Setup, steps: Sequence[Step[State, Event]]) -> dict[str, object]:
        """The last state, as `asobiba replay` prints it."""


AnyGame = Game[Any, Any, Any, Any]
AnyDeal = Deal[Any, Any]
AnyStep = Step[Any, Any]
Games = Mapping[str, AnyGame]
