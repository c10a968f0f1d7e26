"""The part for a game whose players make levels. The site keeps the published ones, and hands them to the game."""

import re
from abc import ABC, abstractmethod
from random import Random
from typing import Generic, NamedTuple

import msgspec

from webapp.games.contract import Deal, Options, Setup

_ID_CHARACTERS = "23456789bcdfghjkmnpqrstvwxz"  # which spell no word, and are hard to misread
_ID_LENGTH = 7
_ID = re.compile(f"[{_ID_CHARACTERS}]{{{_ID_LENGTH}}}")


def new_published_id(rng: Random) -> str:
    return "".join(rng.choices(_ID_CHARACTERS, k=_ID_LENGTH))


def is_published_id(text: str) -> bool:
    """Checks only the id's form. Whether there is such a level is for the site to say."""
    return _ID.fullmatch(text) is not None


def id_in(typed: str) -> str:
    """A published level's address stands for its id."""
    return typed.strip().partition("?")[0].partition("#")[0].rstrip("/").rpartition("/")[2].lower()


class Published(msgspec.Struct, frozen=True):
    """Holds all that a game needs to know of a published level."""

    id: str
    layout: str  # in the game's own notation
    shortest: int


class Manuscript(NamedTuple):
    """A manuscript is a level as it would be published."""

    layout: str
    fingerprint: str  # equal for layouts that play alike
    problem: str


class Maker(ABC, Generic[Options, Setup]):
    """Lets players make and publish levels of a solo game that has a ranking and a solver."""

    @abstractmethod
    def is_unmeasured(self, setup: Setup) -> bool:
        """Tells whether this is a player's own level that has not been through `with_shortest`."""

    @abstractmethod
    def shortest(self, setup: Setup, at_a_glance: bool = False) -> int | None:
        """Returns the length of a shortest solution, if there is one, or raises a Refusal if the search gives up.

        That takes seconds at worst, or milliseconds `at_a_glance`.
        """

    @abstractmethod
    def with_shortest(self, setup: Setup, shortest: int | None) -> Setup:
        """Notes the length in the setup. None says that no solution was found."""

    @abstractmethod
    def manuscript(self, setup: Setup) -> Manuscript:
        """Returns the level as it would be published, or raises a Refusal if it may not be."""

    @abstractmethod
    def published_id(self, options: Options) -> str | None:
        """Returns the id if the options name a published level, which `Game.deal` cannot look up."""

    @abstractmethod
    def deal_published(self, level: Published) -> Deal[Options, Setup]: ...

    @abstractmethod
    def is_built_in(self, problem: str) -> bool:
        """Tells whether the problem comes with the game. Any other has a ranking to spoil only once it is published."""
