"""The field in words, for a screen reader. Columns count from the left and rows from the floor, both from 1."""

from dataclasses import dataclass

from webapp.games.thud_and_tile.field import EMPTY, EMPTY_ROW, HEIGHT, SOLID
from webapp.games.thud_and_tile.steering import Falling
from webapp.games.thud_and_tile.view import View
from webapp.web.games.thud_and_tile import names
from webapp.web.language import gettext as _


@dataclass(frozen=True)
class Phrases:
    """`speech.js` fills in these phrases too, as the piece is steered."""

    block: str
    landing: str
    colours: dict[str, str]


@dataclass(frozen=True)
class Speech:
    landing: str | None
    next: str | None
    rows: list[str]  # those that are not empty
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
        rows=_rows(view, phrases),
        phrases=phrases,
    )


def _rows(view: View, phrases: Phrases) -> list[str]:
    words = {EMPTY: _("empty"), **phrases.colours}
    rows = []
    for y, tiles in enumerate(view.tiles):
        if view.field[y] != EMPTY_ROW:
            contents = "Solid" if SOLID in tiles else ", ".join(f"{words[tile[0]]} {tile[1:]}" for tile in tiles)
            rows.append(_("Row %(row)s", row=HEIGHT - y) + ": " + contents)
    return rows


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
