"""The grid and both reserves, as `arena.html` lays them out."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from webapp.games.gozigen.game import Moved
from webapp.games.gozigen.rules import CELLS, EACH_SIZE, SIDES, SIZES, Move
from webapp.games.gozigen.view import Stack, View, VisiblePiece
from webapp.web.games.gozigen import names
from webapp.web.language import gettext as _
from webapp.web.view_models.summary import Summary


class Refused(StrEnum):
    """These are the reasons why a press does nothing. The script finds each one's sentence under its name."""

    THEIRS = "theirs"
    SPENT = "spent"
    EMPTY = "empty"


class Pick(NamedTuple):
    source: str  # a size's letter or a cell's number
    targets: str  # a digit for each cell that the piece may go to
    picked: bool

    @property
    def draft(self) -> str:
        """A second press puts the piece back."""
        return "" if self.picked else self.source


class Press(NamedTuple):
    """A press picks a piece, makes a move or is refused, so exactly one field is set."""

    pick: Pick | None = None
    move: str | None = None
    refused: Refused | None = None


class Slot(NamedTuple):
    """A slot holds a reserve's pieces of one size."""

    piece: VisiblePiece
    left: int
    hinted: bool
    press: Press | None  # None in a picture
    opponents: bool  # the viewer never picks from it

    @property
    def is_button(self) -> bool:
        return self.press is not None and not self.opponents

    @property
    def id(self) -> str:
        return f"{self.piece.side}-{self.piece.size}"

    @property
    def spent(self) -> int:
        return EACH_SIZE - self.left

    @property
    def label(self) -> str:
        player, size = names.player(self.piece.side), names.size(self.piece.size)
        return _("%(player)s, %(size)s: %(count)s in reserve", player=player, size=size, count=self.left)


class Reserve(NamedTuple):
    side: str
    to_move: bool
    opponents: bool
    slots: tuple[Slot, ...]


class Landing(NamedTuple):
    """A landing animates the piece that has just moved."""

    id: str
    style: str


class MoveResult(NamedTuple):
    move: Move
    score: int  # as `table.score` gives it
    best: bool
    hidden: bool  # another piece is picked

    @property
    def source_name(self) -> str:
        return names.source(self.move.source)

    @property
    def outcome(self) -> str:
        if self.score == 0:
            return "draws"
        return "wins" if self.score > 0 else "loses"

    @property
    def figure(self) -> str:
        if self.score == 0:
            return "="
        sign = "+" if self.score > 0 else "-"
        return f"{sign}{names.own_moves(self.score)}"


class Cell(NamedTuple):
    number: int
    stack: Stack
    lit: bool  # the picked piece may go here
    hinted: bool
    last_move: str | None  # "from" or "to", if it touched this cell
    landing: Landing | None
    results: tuple[MoveResult, ...] | None  # on the analysis board, of the moves that end here
    press: Press | None  # None in a picture

    @property
    def name(self) -> str:
        return names.cell(self.number)

    @property
    def column(self) -> int:
        return self.number % 3

    @property
    def row(self) -> int:
        return self.number // 3

    @property
    def top(self) -> VisiblePiece | None:
        return self.stack[0] if self.stack else None

    @property
    def covered(self) -> Stack:
        return self.stack[1:]

    @property
    def label(self) -> str:
        contents = names.contents(self.number, self.stack)
        if self.last_move == "to":
            contents += " · " + _("last move")
        if self.results is None:
            return contents
        results = " ".join(f"{result.source_name} {result.figure}" for result in self.results)
        return f"{contents}. {results}"


class Trail(NamedTuple):
    """A trail is the light behind a piece that has just crossed the grid."""

    id: str
    side: str
    path: str


class Finish(NamedTuple):
    """The position does not show the result of a match that ended by time, resignation or agreement."""

    verdict: str
    winner: str | None  # a side


@dataclass(frozen=True)
class Arena:
    playable: bool
    banner: str
    banner_style: str  # whose colour it has, or that of a miss
    mover: str
    winner: str | None
    near: Reserve  # the viewer's own, or else Player 1's
    far: Reserve
    cells: list[Cell]
    trail: Trail | None
    hint_path: str | None
    winning_paths: list[str]


def arena_of(
    view: View,
    moved: Moved | None = None,
    key: int | str = "",
    *,
    last: Moved | None = None,
    playable: bool = False,
    banner: str | None = None,
    own_side: str | None = None,
    finished: Finish | None = None,
    results: Mapping[int, tuple[MoveResult, ...]] | None = None,
) -> Arena:
    """`moved` is animated and marked, and `last` is only marked. `key` makes animations start again."""
    last = moved or last
    marks = {last.source: "from", last.target: "to"} if last else {}
    lit = view.targets.get(view.selected, {})
    hinted = (view.hint.source, view.hint.target) if view.hint else ()
    cells = [
        Cell(
            number=number,
            stack=view.stacks[number],
            lit=number in lit,
            hinted=number in hinted,
            last_move=marks.get(number),
            landing=_landing(moved, key) if moved and moved.target == number else None,
            results=None if results is None else results[number],
            press=_cell_press(view, number, lit.get(number)) if playable else None,
        )
        for number in CELLS
    ]
    near, far = reversed(SIDES) if own_side == SIDES[1] else SIDES
    mover = None if view.over or finished else view.mover
    return Arena(
        playable=playable,
        banner=finished.verdict if finished else banner or _banner(view),
        banner_style=_banner_style(view, finished),
        mover=view.mover,
        winner=view.winner,
        near=_reserve(view, near, mover, playable=playable, opponents=False),
        far=_reserve(view, far, mover, playable=playable, opponents=own_side is not None),
        cells=cells,
        trail=_trail(moved, key),
        hint_path=_hint_path(view),
        winning_paths=[_path(start, end) for start, _middle, end in view.lines],
    )


def finish_of(summary: Summary) -> Finish:
    return Finish(summary.verdict, summary.winner if summary.winner in SIDES else None)


def _banner_style(view: View, finished: Finish | None) -> str:
    if view.missed:
        return "missed"
    if view.lesson:
        return SIDES[view.lesson.learner]
    if finished or view.over:
        return (finished.winner if finished else view.winner) or "drawn"
    return view.mover


def _banner(view: View) -> str:
    if view.missed_score is not None:
        return names.miss(view.missed_score)
    if view.passed:
        return _("Well done!")
    if view.winner:
        return names.victory(view.winner)
    return _("Draw") if view.over else _("%(player)s to move", player=names.player(view.mover))


def _reserve(view: View, side: str, mover: str | None, *, playable: bool, opponents: bool) -> Reserve:
    is_mover = side == mover
    hinted_size = view.hint.source if view.hint and is_mover else None
    slots = [
        Slot(
            piece=VisiblePiece(side, size),
            left=view.reserves[side][size],
            hinted=size == hinted_size,
            press=_slot_press(view, side, size) if playable else None,
            opponents=opponents,
        )
        for size in reversed(SIZES)
    ]
    return Reserve(side, is_mover, opponents, tuple(slots))


def _slot_press(view: View, side: str, size: str) -> Press:
    if side != view.mover:
        return Press(refused=Refused.THEIRS)
    if view.targets and view.reserves[side][size]:
        return _pick(view, size)
    return Press(refused=Refused.SPENT)


def _cell_press(view: View, number: int, move: str | None) -> Press:
    if move:
        return Press(move=move)
    stack = view.stacks[number]
    if not stack:
        return Press(refused=Refused.EMPTY)
    if view.targets and stack[0].side == view.mover:
        return _pick(view, str(number))
    return Press(refused=Refused.THEIRS)


def _pick(view: View, source: str) -> Press:
    targets = "".join(map(str, view.targets.get(source, ())))
    return Press(pick=Pick(source, targets, picked=source == view.selected))


def _landing(moved: Moved, key: int | str) -> Landing:
    return Landing(f"landed-{key}", "placed" if moved.source is None else f"slid from-{moved.source}")


def _trail(moved: Moved | None, key: int | str) -> Trail | None:
    if moved and moved.source is not None:
        return Trail(f"trail-{key}", moved.side, _path(moved.source, moved.target))
    return None


def _hint_path(view: View) -> str | None:
    if view.hint and isinstance(view.hint.source, int):
        return _path(view.hint.source, view.hint.target)
    return None


def _path(start: int, end: int) -> str:
    """Returns an SVG path between two cells' centres, where a cell is 1 wide."""
    return f"M{_centre(start)} {_centre(end)}"


def _centre(cell: int) -> str:
    row, column = divmod(cell, 3)
    return f"{column + 0.5} {row + 0.5}"
