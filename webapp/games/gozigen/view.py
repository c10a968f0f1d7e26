"""What a page may know of a position. Covered pieces are left out unless the viewer may see them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.contract import Viewpoint
from webapp.games.gozigen.puzzles import Puzzle
from webapp.games.gozigen.rules import SIDES, SIZES, Move, Piece, Position, legal_moves, parse_move


class VisiblePiece(NamedTuple):
    side: str
    size: str  # its letter


Stack = tuple[VisiblePiece, ...]  # top first


@dataclass(frozen=True)
class View:
    stacks: list[Stack]
    reserves: dict[str, dict[str, int]]
    mover: str
    over: bool
    winner: str | None
    lines: list[tuple[int, int, int]]  # the winner's
    targets: dict[str, dict[int, str]]  # a size's letter or a cell → where that piece may go → the move
    selected: str
    hint: Move | None
    puzzle: Puzzle | None
    missed: bool


def view_of(position: Position, viewpoint: Viewpoint, puzzle: Puzzle | None = None) -> View:
    winner = position.winner
    targets: dict[str, dict[int, str]] = defaultdict(dict)
    if viewpoint.playing:
        for move in legal_moves(position):
            targets[str(move.source)][move.target] = str(move)
    return View(
        stacks=[_visible(stack, viewpoint) for stack in position.stacks],
        reserves={
            side: {letter: position.in_reserve(Piece(owner, size)) for size, letter in enumerate(SIZES)}
            for owner, side in enumerate(SIDES)
        },
        mover=SIDES[position.mover],
        over=winner is not None or position.drawn or position.missed,
        winner=None if winner is None else SIDES[winner],
        lines=[] if winner is None else position.lines(winner),
        targets=dict(targets),
        selected=viewpoint.draft if viewpoint.draft in targets else "",
        hint=parse_move(viewpoint.hint) if viewpoint.hint else None,
        puzzle=puzzle,
        missed=position.missed,
    )


def _visible(bottom_first: tuple[Piece, ...], viewpoint: Viewpoint) -> Stack:
    shown = bottom_first if viewpoint.revealed else bottom_first[-1:]
    return tuple(VisiblePiece(SIDES[owner], SIZES[size]) for owner, size in reversed(shown))
