"""Placing, moving and covering pieces, and who has won."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from webapp.games.refusals import Illegal, Malformed, excerpt

SIDES = ("P1", "P2")
SIZES = "SML"
CELLS = range(9)
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
EACH_SIZE = 2

_NOTATION = re.compile("([SML])([0-8])|([0-8])-([0-8])")


class Piece(NamedTuple):
    owner: int  # an index into SIDES
    size: int  # an index into SIZES


class Move(NamedTuple):
    """A move comes from the reserve if `source` is a size's letter, and otherwise from that cell."""

    source: str | int
    target: int

    def __str__(self) -> str:
        return f"{self.source}{'-' * isinstance(self.source, int)}{self.target}"


class Position(msgspec.Struct, frozen=True):
    stacks: tuple[tuple[Piece, ...], ...] = ((),) * 9  # bottom first
    mover: int = 0
    drawn: bool = False  # by repetition
    missed: bool = False  # a puzzle's quickest win, or a lesson's goal

    def top(self, cell: int) -> Piece | None:
        return self.stacks[cell][-1] if self.stacks[cell] else None

    def in_reserve(self, piece: Piece) -> int:
        return EACH_SIZE - sum(piece in stack for stack in self.stacks)

    def lines(self, owner: int) -> list[tuple[int, int, int]]:
        owned = {cell for cell, stack in enumerate(self.stacks) if stack and stack[-1].owner == owner}
        return [line for line in LINES if owned.issuperset(line)] if len(owned) >= 3 else []

    @property
    def winner(self) -> int | None:
        """A line of the player who did not just move counts first."""
        return next((owner for owner in (self.mover, 1 - self.mover) if self.lines(owner)), None)


def parse_move(text: str) -> Move:
    if not (match := _NOTATION.fullmatch(text)):
        raise Malformed(
            "“%(move)s” is not a move. Write a size and a cell, such as L4, or two cells, such as 4-8.",
            move=excerpt(text),
        )
    return Move(match[1], int(match[2])) if match[1] else Move(int(match[3]), int(match[4]))


def legal_moves(position: Position) -> Iterator[Move]:
    """The caller must check that the game has not ended."""
    tops = [position.top(cell) for cell in CELLS]
    sources: list[tuple[str | int, int]] = [
        *((letter, size) for size, letter in enumerate(SIZES) if position.in_reserve(Piece(position.mover, size))),
        *((cell, top.size) for cell, top in enumerate(tops) if top and top.owner == position.mover),
    ]
    for source, size in sources:
        yield from (Move(source, cell) for cell, top in enumerate(tops) if not top or top.size < size)


def apply_move(position: Position, move: Move) -> Position:
    piece = _lifted(position, move.source)
    if move.source == move.target:
        raise Illegal("A piece must move to a different cell.")
    if (top := position.top(move.target)) and top.size >= piece.size:
        raise Illegal("A piece can only cover a smaller one.")
    stacks = list(position.stacks)
    if isinstance(move.source, int):
        stacks[move.source] = stacks[move.source][:-1]
    stacks[move.target] += (piece,)
    return Position(tuple(stacks), 1 - position.mover)


def _lifted(position: Position, source: str | int) -> Piece:
    if isinstance(source, str):
        piece = Piece(position.mover, SIZES.index(source))
        if not position.in_reserve(piece):
            raise Illegal("You have no piece of that size left in your reserve.")
        return piece
    if not (top := position.top(source)):
        raise Illegal("There is no piece on that cell.")
    if top.owner != position.mover:
        raise Illegal("That piece is not yours.")
    return top
