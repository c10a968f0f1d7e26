"""A match's kind says what the match is for, and holds every rule that depends on that.

A page asks the kind what to offer and what to warn of, and a request asks the same kind before it acts, so the two
agree. The kinds themselves are in `webapp/kinds/`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from webapp.errors import Forbidden, Loss, Withheld
from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.store.database import Session
from webapp.store.models import Player

if TYPE_CHECKING:
    from webapp.matches.match import Match


class Action(Enum):
    WATCH = auto()  # see the board
    MOVE = auto()
    UNDO = auto()  # and redo
    HINT = auto()
    RESTART = auto()
    REPLAY = auto()  # and export
    REVIEW = auto()
    COPY = auto()
    DELETE = auto()


class Help(NamedTuple):
    """Describes help that a player asks for, which might give them an edge in some other match."""

    token: str  # the player's
    game: AnyGame
    problem: str | None = None
    is_on_any_position: bool = False  # as on an analysis board


class Standing(NamedTuple):
    """A player's place among those who are playing for the same prize."""

    rank: int
    entrants: int
    score: int
    goal: int | None  # which all of them work towards together, so that the rank means nothing
    total_score: int  # towards it


KINDS: dict[str, type["Kind"]] = {}


class Kind(ABC):
    """A subclass with a `name` of its own registers itself. Matches store that name, so it never changes."""

    name: ClassVar[str]
    closed_until_over: ClassVar[frozenset[Action]] = frozenset()
    unranked_as: ClassVar[Unranked | None] = None  # if no match of this kind is ranked
    stake: ClassVar[Loss] = Loss.RANKING  # what a player loses when a ranked match stops counting
    copies_are: ClassVar[str] = "copy"  # the name of their kind
    refuses_help: ClassVar[bool] = False  # elsewhere too, on the position at which the match stands
    starts_at_own_position: ClassVar[bool] = False  # as a contest's matches do, and not where every game starts
    is_from_pool: ClassVar[bool] = False
    can_pause: ClassVar[bool] = True
    is_practice: ClassVar[bool] = False  # and so no game to dare a friend with, or to compare with a bot's
    is_in_room: ClassVar[bool] = False
    is_timed_from_opening: ClassVar[bool] = False  # and not by the gaps between its moves
    is_friendly: ClassVar[bool] = True  # online, it can be called off, and has takebacks and rematches
    first_move_within: ClassVar[int] = 60_000  # where there is a clock

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KINDS[cls.name] = cls

    def __init__(self, match: "Match") -> None:
        self.match = match

    @property
    def is_sealed(self) -> bool:
        """Tells whether others are still playing for the same prize, so that even a finished match stays shut."""
        return False

    @property
    def standing(self) -> Standing | None:
        """Returns what the reply to a move is to show of the player's place."""
        return None

    @property
    def asks_before_spoiling(self) -> bool:
        """Tells whether the visitor is asked before the match shows them a solution. It is a spoiler either way."""
        return True

    def allows(self, action: Action) -> bool:
        """Tells a page whether to offer the action."""
        return self.refusal(action) is None

    def refusal(self, action: Action) -> Forbidden | Withheld | None:
        """Returns the reason why this match never allows the action just now, whoever asks."""
        if self.match.over:
            return None
        if action in self.closed_until_over:
            return Forbidden("You cannot do that until this game is over.")
        if action is Action.REVIEW:
            return Forbidden("The review opens when the game is over.")
        return None

    @abstractmethod
    def check(self, action: Action) -> None:
        """Raises the `refusal`, or any reason why this visitor in particular may not do it."""

    @abstractmethod
    def cost(self, action: Action) -> Loss | None:
        """Returns what the page must warn of before the action."""

    @abstractmethod
    def start(self) -> None:
        """Decides what a new match is played for. It may refuse the match."""

    @abstractmethod
    def restart(self, measured: AnyDeal | None) -> "Match | None":
        """Returns the match that Restart leads to, if that is another. `measured` is a better copy of the deal."""

    @abstractmethod
    def finish(self) -> None:
        """Records the result of a match that has just ended."""

    def topics_to_raise(self) -> Collection[str]:
        """Names the topics that each change to the match raises."""
        return ()

    def run_out_of_time(self) -> None:
        """Runs when the match's stored deadline has passed. A kind that sets one must say what happens then."""
        raise NotImplementedError

    def resign(self) -> None:
        raise Illegal("That is only for online games.")

    def after_seating(self) -> None:
        """Runs when the free seat has been taken."""
        return

    def before_bots_reply(self, state: object) -> None:
        """Refuses the player's move if the bot's reply to this state would be unfair help."""
        return

    def after_move(self) -> None:
        """Runs after each move, undo and redo. It may change only the row's `score` and `tiebreak`."""
        return

    def after_hint(self) -> None:
        return None

    def after_gravity_stops(self) -> None:
        return None

    def after_leaving(self, player: Player) -> None:
        """Runs when a player no longer has the match, which may itself be gone."""
        return

    @classmethod
    def check_help(cls, session: Session, asked: Help) -> None:
        """Refuses help outside this kind's matches that would be unfair in one of them."""
        return
