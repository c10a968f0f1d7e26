"""The part for a game whose players make levels. The site keeps the published ones, and hands them to the game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Generic, NamedTuple

import msgspec

from webapp.games.contract import Deal, Options, Setup
from webapp.games.parts import RaceOptions
from webapp.games.ranking import Leaderboard

_ID_CHARACTERS = "23456789bcdfghjkmnpqrstvwxz"  # which spell no word, and are hard to misread
_ID_LENGTH = 7
_ID = re.compile(f"[{_ID_CHARACTERS}]{{{_ID_LENGTH}}}")


def new_published_id(rng: Random) -> str:
    return "".join(rng.choices(_ID_CHARACTERS, k=_ID_LENGTH))


def is_published_id(text: str) -> bool:
    """By its form. Whether there is such a level is for the site to say."""
    return _ID.fullmatch(text) is not None


def id_in(typed: str) -> str:
    """A published level's address stands for its id."""
    return typed.strip().partition("?")[0].partition("#")[0].rstrip("/").rpartition("/")[2].lower()


class Published(msgspec.Struct, frozen=True):
    """All that a game needs to know of a published level."""

    id: str
    layout: str  # in the game's own notation
    shortest: int


class Manuscript(NamedTuple):
    """A level as it would be published."""

    layout: str
    fingerprint: str  # equal for layouts that play alike
    problem: str


class Makeable(ABC, Generic[RaceOptions, Options, Setup]):
    """Players make and publish levels of it. It is a solo game, and is also Ranked, Raced and a Solver."""

    @abstractmethod
    def is_own_level(self, setup: Setup) -> bool:
        """Neither built in nor published."""

    @abstractmethod
    def is_unmeasured(self, setup: Setup) -> bool:
        """An own level that has not been through `with_shortest`."""

    @abstractmethod
    def shortest(self, setup: Setup, at_a_glance: bool = False) -> int | None:
        """The length of a shortest solution, if there is one. It raises a Refusal if the search gives up.

        That takes seconds at worst, or milliseconds `at_a_glance`.
        """

    @abstractmethod
    def with_shortest(self, setup: Setup, shortest: int | None) -> Setup:
        """None says that no solution was found."""

    @abstractmethod
    def manuscript(self, setup: Setup) -> Manuscript:
        """Or a Refusal, if this level may not be published."""

    @abstractmethod
    def published_id(self, options: Options) -> str | None:
        """If the options name a published level, which `deal` cannot look up."""

    @abstractmethod
    def deal_published(self, level: Published) -> Deal[Options, Setup]: ...

    @abstractmethod
    def published_leaderboard(self, id: str) -> Leaderboard:
        """Its id is the level's."""

    @abstractmethod
    def race_with_published(self, options: RaceOptions, find: Callable[[str], Published]) -> RaceOptions:
        """The options with a copy of each published level that they name, so that a race outlives its withdrawal."""

    @abstractmethod
    def is_built_in(self, problem: str) -> bool:
        """Any other problem has a ranking to spoil only once it is published."""

    @abstractmethod
    def is_quick_to_coach(self, setup: Setup) -> bool: ...

    @abstractmethod
    def can_review(self, setup: Setup) -> bool:
        """False if it is plainly too large."""
