"""The field in words, for a screen reader. Columns count from the left and rows from the floor, both from 1."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.thud_and_tile.field import EMPTY, EMPTY_ROW, HEIGHT, SOLID
from webapp.games.thud_and_tile.frames import Row
from webapp.games.thud_and_tile.steering import Falling
from webapp.games.thud_and_tile.view import View
from webapp.web.games.thud_and_tile import names
from webapp.web.language import gettext as _


class SpokenRow(NamedTuple):
    """Hashable, so that its words are worked out only when its HTML is not in the cache."""

    number: int
    tiles: Row

    @property
    def contents(self) -> str:
        if SOLID in self.tiles:
            return "Solid"
        words = {EMPTY: _("empty"), **names.colours()}
        colours_and_numbers = ((tile[0], tile[1:]) for tile in self.tiles)
        return ", ".join(f"{words[colour]} {number}" for colour, number in colours_and_numbers)


@dataclass(frozen=True)
class Phrases:
    """`speech.js` fills these in too, as the piece is steered."""

    block: str
    landing: str
    colours: dict[str, str]


@dataclass(frozen=True)
class Speech:
    landing: str | None
    next: str | None
    rows: list[SpokenRow]  # those that are not empty
    phrases: Phrases


def speech_of(view: View) -> Speech:
    phrases = Phrases(
        block=_("{colour} column {column} row {row}"),
        landing=_("{shape} piece, landing on {blocks}."),
        colours=names.colours(),
    )
    return Speech(
        landing=_landing(view.ghost, phrases) if view.ghost else None,
        next=_shape_and_colours(view.next, phrases) if view.next else None,
        rows=[SpokenRow(HEIGHT - y, tiles) for y, tiles in enumerate(view.tiles) if view.field[y] != EMPTY_ROW],
        phrases=phrases,
    )


def _landing(ghost: Falling, phrases: Phrases) -> str:
    blocks = [
        phrases.block.format(colour=phrases.colours[colour], column=x + 1, row=HEIGHT - y)
        for (x, y), colour in ghost.blocks.items()
    ]
    return phrases.landing.format(shape=ghost.piece[0], blocks=", ".join(blocks))


def _shape_and_colours(falling: Falling, phrases: Phrases) -> str:
    shape, letters = falling.piece[0], falling.piece[1:]
    colours = " ".join(phrases.colours[letter] for letter in letters)
    return f"{shape}, {colours}"
