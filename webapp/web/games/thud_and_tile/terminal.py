"""The field and the score panel, as `terminal.html` lays them out.

Most rows and pieces are the same from move to move. They are hashable, so that their HTML can be cached, and they work
out their blocks only when asked.
"""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from webapp.games.thud_and_tile.effects import Effect
from webapp.games.thud_and_tile.field import EMPTY, EMPTY_ROW, SOLID
from webapp.games.thud_and_tile.frames import Row, frames_of
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import Lock
from webapp.games.thud_and_tile.steering import Falling
from webapp.games.thud_and_tile.view import View
from webapp.web.games.thud_and_tile import names

_PLAIN_FACE, _GHOST_FACE = "[]", "::"


class Block(NamedTuple):
    x: int
    y: int
    style: str  # its classes
    face: str


class FieldRow(NamedTuple):
    y: int
    tiles: Row

    @property
    def blocks(self) -> list[Block]:
        return [_resting_block(x, self.y, tile) for x, tile in enumerate(self.tiles) if tile != EMPTY]


class Piece(NamedTuple):
    falling: Falling
    ghost: bool = False
    numbers: tuple[int, ...] = (1, 1, 1, 1)  # that a ghost's blocks would have

    @property
    def blocks(self) -> list[Block]:
        colours = self.falling.blocks.items()
        if self.ghost:
            return [
                Block(x, y, f"{colour} ghost", str(number) if number > 1 else _GHOST_FACE)
                for ((x, y), colour), number in zip(colours, self.numbers, strict=True)
            ]
        return [Block(x, y, colour, _PLAIN_FACE) for (x, y), colour in colours]


class Badge(NamedTuple):
    """Shows for a moment, beside a number that the last piece changed."""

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
    rows: list[FieldRow]  # those that are not empty
    target: Piece | None
    ghost: Piece | None
    foreseen: str  # the points that the ghost would earn
    falling: Piece | None
    next: Piece | None
    total: int
    chain_bonus: int
    scores: list[ColourLine]
    max_chains: list[ColourLine]
    erase_line: str
    frames: str | None  # of the animation, if the last piece filled a row


def terminal_of(view: View, lock: Lock | None, serial: int, effect: Effect | None = None) -> Terminal:
    """`lock` is what the last piece did, to point out and animate. A new `serial` makes its badges show again.

    `effect` is shown on the ghost.
    """
    lock = lock or Lock()
    return Terminal(
        rows=[FieldRow(y, tiles) for y, tiles in enumerate(view.tiles) if view.field[y] != EMPTY_ROW],
        target=Piece(view.target) if view.target else None,
        ghost=_ghost(view.ghost, effect) if view.ghost else None,
        foreseen=f"+{effect.points}" if effect and effect.rows else "",
        falling=Piece(view.falling) if view.falling else None,
        next=Piece(view.next) if view.next else None,
        total=view.score.total,
        chain_bonus=view.chain_bonus,
        scores=[ColourLine(colour, view.score[colour], _earned(lock, colour, serial)) for colour in COLOURS],
        max_chains=[ColourLine(colour, view.max_chain[colour], _raised(lock, colour, serial)) for colour in COLOURS],
        erase_line=names.switch(view.erase_line),
        frames=_frames(lock) if lock.filled else None,
    )


def _ghost(falling: Falling, effect: Effect | None) -> Piece:
    return Piece(falling, ghost=True, numbers=effect.numbers) if effect else Piece(falling, ghost=True)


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
    """For `screen.js`: the distinct rows, then each frame as its stage and 20 indexes into them."""
    index_of: dict[str, int] = {}
    frames = []
    for stage, tiles in frames_of(lock):
        indexes = [index_of.setdefault(" ".join(row), len(index_of)) for row in tiles]
        frames.append((stage, indexes))
    return msgspec.json.encode({"rows": list(index_of), "frames": frames}).decode()
