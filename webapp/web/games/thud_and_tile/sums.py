"""The arithmetic of the rows that one piece filled: block by block, and colour by colour."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.thud_and_tile.field import WIDTH, chains
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import ByColour, Lock
from webapp.web.language import gettext as _


class ScoredBlock(NamedTuple):
    colour: str
    number: int


class ColourSum(NamedTuple):
    colour: str
    numbers: list[int]
    max_chain: int
    points: int

    @property
    def label(self) -> str:
        return COLOURS[self.colour].upper()


@dataclass(frozen=True)
class RowSum:
    rows: list[list[ScoredBlock]]
    colours: list[ColourSum]
    total: int
    why_nothing: str | None


def sum_of(lock: Lock, max_chain: ByColour) -> RowSum:
    """`max_chain` is as it stood after that piece."""
    numbers = chains(lock.filled)
    rows = [[ScoredBlock(lock.filled[y][x], numbers[x, y]) for x in range(WIDTH)] for y in lock.rows]
    colours = [
        ColourSum(colour, terms, max_chain[colour], lock.earned[colour])
        for colour in COLOURS
        if (terms := _terms(rows, colour))
    ]
    has_a_nought = any(each.max_chain == 0 for each in colours)
    return RowSum(rows, colours, lock.earned.total, why_nothing() if has_a_nought else None)


def why_nothing() -> str:
    return _("A colour scores 0 until two of its blocks have touched, because its MAX-CHAIN is still 0.")


def _terms(rows: list[list[ScoredBlock]], colour: str) -> list[int]:
    return [block.number for row in rows for block in row if block.colour == colour]
