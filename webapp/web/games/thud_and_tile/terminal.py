"""The field and the score panel, as `terminal.html` lays them out."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec

from webapp.games.thud_and_tile.field import EMPTY, SOLID, Field
from webapp.games.thud_and_tile.frames import Row, Tiles, frames_of, tiles_of
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import Lock
from webapp.games.thud_and_tile.steering import Falling
from webapp.games.thud_and_tile.view import Effect, View
from webapp.web.games.thud_and_tile import names

_PLAIN_FACE, _GHOST_FACE = "[]", "::"


class Block(NamedTuple):
    x: int
    y: int
    style: str  # its classes
    face: str


class Badge(NamedTuple):
    """A badge shows for a moment, beside a number that the last piece changed."""

    id: str
    text: str


class ColourLine(NamedTuple):
    colour: str  # its letter
    value: int
    badge: Badge | None

    @property
    def label(self) -> str:
        return COLOURS[self.colour].upper()


@dataclass(frozen=True)
class Terminal:
    resting: list[tuple[Block, ...]]  # by rows, most of which the next piece leaves alone
    target: tuple[Block, ...]
    falling: tuple[Block, ...]  # the ghost's, and then the piece's
    foreseen: str  # the points that the ghost would earn
    next: tuple[Block, ...]
    total: int
    chain_bonus: int
    scores: tuple[ColourLine, ...]
    max_chains: tuple[ColourLine, ...]
    erase_line: str
    frames: str | None  # of the animation, if the last piece filled a row


def terminal_of(view: View, lock: Lock | None, serial: int, effect: Effect | None = None) -> Terminal:
    """`lock` is what the last piece did, to point out and animate. A new `serial` makes its badges show again.

    `effect` is shown on the ghost.
    """
    lock = lock or Lock()
    return Terminal(
        resting=[blocks for y, row in enumerate(view.tiles) if (blocks := _blocks_in_row(y, row))],
        target=_piece_blocks(view.target),
        falling=_ghost_blocks(view.ghost, effect) + _piece_blocks(view.falling),
        foreseen=f"+{effect.points}" if effect and effect.rows else "",
        next=_piece_blocks(view.next),
        total=view.score.total,
        chain_bonus=view.chain_bonus,
        scores=tuple(ColourLine(colour, view.score[colour], _earned(lock, colour, serial)) for colour in COLOURS),
        max_chains=tuple(ColourLine(each, view.max_chain[each], _raised(lock, each, serial)) for each in COLOURS),
        erase_line=names.switch(view.erase_line),
        frames=_frames(lock) if lock.filled else None,
    )


def resting_blocks(tiles: Tiles, top: int = 0) -> list[Block]:
    return [block for y, row in enumerate(tiles, top) for block in _blocks_in_row(y, row)]


@lru_cache(maxsize=4096)
def _blocks_in_row(y: int, row: Row) -> tuple[Block, ...]:
    return tuple(_resting_block(x, y, tile) for x, tile in enumerate(row) if tile != EMPTY)


def _piece_blocks(piece: Falling | None) -> tuple[Block, ...]:
    return tuple(Block(x, y, colour, _PLAIN_FACE) for (x, y), colour in piece.blocks.items()) if piece else ()


def _ghost_blocks(ghost: Falling | None, effect: Effect | None) -> tuple[Block, ...]:
    numbers = effect.numbers if effect else (1, 1, 1, 1)
    return tuple(
        Block(x, y, f"{colour} ghost", str(number) if number > 1 else _GHOST_FACE)
        for (x, y, colour, _face), number in zip(_piece_blocks(ghost), numbers, strict=False)
    )


def _resting_block(x: int, y: int, tile: str) -> Block:
    if tile == SOLID:
        return Block(x, y, "solid", _PLAIN_FACE)
    colour, number = tile[0], tile[1:]
    if number:
        return Block(x, y, f"{colour} numbered", number)
    return Block(x, y, colour, _PLAIN_FACE)


def _earned(lock: Lock, colour: str, serial: int) -> Badge | None:
    points = lock.earned[colour]
    return Badge(f"earned-{colour}-{serial}", f"+{points}") if points else None


def _raised(lock: Lock, colour: str, serial: int) -> Badge | None:
    return Badge(f"raised-{colour}-{serial}", "NEW") if colour in lock.raised else None


def _frames(lock: Lock) -> str:
    """Writes the distinct rows for `screen.js`, and then each frame as its stage and 20 indexes into them."""
    index_of: dict[str, int] = {}
    frames = []
    for stage, tiles in frames_of(lock):
        indexes = [index_of.setdefault(" ".join(row), len(index_of)) for row in tiles]
        frames.append((stage, indexes))
    return msgspec.json.encode({"rows": list(index_of), "frames": frames}).decode()


def bottom_blocks(field: Field, rows: int) -> list[Block]:
    """Places the bottom of a field in a small well of so many rows."""
    bottom = tiles_of(field[-rows:])
    return resting_blocks(bottom, top=rows - len(bottom))
