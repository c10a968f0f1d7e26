"""What a page may know of a position. Covered pieces are left out unless the viewer may see them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.contract import Viewpoint
from webapp.games.gozigen import table
from webapp.games.gozigen.lessons import Lesson
from webapp.games.gozigen.puzzles import Puzzle
from webapp.games.gozigen.reasons import Reason, merits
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
    hint_reasons: tuple[Reason, ...]
    puzzle: Puzzle | None
    lesson: Lesson | None
    lesson_ply: int | None  # None once it has ended
    missed: bool
    missed_score: int | None  # of the move that missed, as `table.score` gives it

    @property
    def won_by_uncovering(self) -> bool:
        """The loser made the last move."""
        return self.winner == self.mover

    @property
    def passed(self) -> bool:
        return self.lesson is not None and self.over and not self.missed


def view_of(
    position: Position, viewpoint: Viewpoint, puzzle: Puzzle | None = None, lesson: Lesson | None = None
) -> View:
    winner = position.winner
    lesson_ply = lesson.ply_at(position) if lesson else None
    lesson_has_ended = lesson is not None and lesson_ply is None
    revealed = viewpoint.revealed or lesson_ply == 0 or lesson_has_ended
    hint = parse_move(viewpoint.hint) if viewpoint.hint else None
    targets: dict[str, dict[int, str]] = defaultdict(dict)
    if viewpoint.playing:
        for move in legal_moves(position):
            targets[str(move.source)][move.target] = str(move)
    return View(
        stacks=[_visible(stack, revealed) for stack in position.stacks],
        reserves={
            side: {letter: position.in_reserve(Piece(owner, size)) for size, letter in enumerate(SIZES)}
            for owner, side in enumerate(SIDES)
        },
        mover=SIDES[position.mover],
        over=winner is not None or position.drawn or position.missed or lesson_has_ended,
        winner=None if winner is None else SIDES[winner],
        lines=[] if winner is None else position.lines(winner),
        targets=dict(targets),
        selected=viewpoint.draft if viewpoint.draft in targets else "",
        hint=hint,
        hint_reasons=merits(position, hint, revealed=revealed) if hint else (),
        puzzle=puzzle,
        lesson=lesson,
        lesson_ply=lesson_ply,
        missed=position.missed,
        missed_score=table.score(position) if position.missed else None,
    )


def _visible(bottom_first: tuple[Piece, ...], revealed: bool) -> Stack:
    shown = bottom_first if revealed else bottom_first[-1:]
    return tuple(VisiblePiece(SIDES[owner], SIZES[size]) for owner, size in reversed(shown))
