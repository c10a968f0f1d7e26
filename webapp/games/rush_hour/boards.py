"""Finds the boards in a letter file. Notes are skipped, and a board that is cut short or ragged is refused."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from statistics import mode

from webapp.games.refusals import Malformed, excerpt, on_line
from webapp.games.rush_hour import foreign
from webapp.games.rush_hour.exit_mark import MARK, ExitMark, has_side_mark, take_exit_mark
from webapp.games.rush_hour.letters import check_letters
from webapp.games.rush_hour.level import MIN_SIZE
from webapp.games.rush_hour.lines import AROUND_A_BOARD, Line, is_row, is_whole_board


@dataclass(frozen=True)
class Board:
    rows: list[tuple[int, str]]  # each with its line; a board on one line has one
    exit_mark: ExitMark | None = None

    @property
    def letters(self) -> str:
        return "".join(cells for _, cells in self.rows)

    def line_of(self, car: str) -> int | None:
        return next((number for number, cells in self.rows if car in cells), None)


def find_boards(lines: list[Line]) -> list[Board | Malformed]:
    """A fault in a grid's outline spoils a file of grids, since where each one starts is then unsure."""
    foreign.refuse_number_grid(lines)
    framed = {line.number for line in foreign.framed_diagrams(lines)}
    parts = list(_parts([line for line in lines if line.number not in framed]))
    found: list[Board | Malformed] = []
    only_grids = not any(isinstance(part, Line) for part in parts)
    for part in parts:
        try:
            found += [_one_line_board(part)] if isinstance(part, Line) else _grids(part)
        except Malformed as fault:
            if only_grids:
                foreign.refuse_car_list(lines)
                raise
            found.append(fault)
    if framed and not found:
        cause = Malformed("This board is drawn in a frame, which is not read. Keep only its letters and dots.")
        raise on_line(min(framed), cause)
    if not found:
        foreign.refuse_car_list(lines)
        raise Malformed("No level was found. Use a grid of letters with . for an empty cell, CSV or JSON.")
    return found


def _parts(lines: list[Line]) -> Iterator[Line | list[Line]]:
    """Yields each one-line board, and the rows of each grid, or of grids with nothing between them."""
    rows: list[Line] = []
    cells = ["", *(line.cells for line in lines), ""]
    for line, above, below in zip(lines, cells, cells[2:], strict=False):
        whole = is_whole_board(line)
        if not whole and (line.cells == MARK or is_row(line, above, below) or _fills_a_gap(line, rows)):
            rows.append(line)
            continue
        yield from _blocks(rows)
        rows = []
        if whole:
            yield line
    yield from _blocks(rows)


def _fills_a_gap(line: Line, rows: list[Line]) -> bool:
    """Where a grid needs another row, a line of its width is that row, even if it reads as a word."""
    width = len(line.cells)
    return len(line.words) == 1 and 0 < len(rows) < width and len(rows[-1].cells) == width


def _blocks(rows: list[Line]) -> list[list[Line]]:
    """Splits at blank lines and comments, except where they fall inside one grid."""
    blocks: list[list[Line]] = []
    for paragraph in _paragraphs(rows):
        if blocks and _fit_one_grid(blocks[-1] + paragraph):
            blocks[-1] += paragraph
        else:
            blocks.append(paragraph)
    return blocks


def _paragraphs(rows: list[Line]) -> list[list[Line]]:
    paragraphs = [[row] for row in rows[:1]]
    for before, row in pairwise(rows):
        if row.number > before.number + 1:
            paragraphs.append([])
        paragraphs[-1].append(row)
    return paragraphs


def _fit_one_grid(lines: list[Line]) -> bool:
    rows = _without_marks(lines)
    return bool(rows) and len(rows) <= _width(rows) and len(lines) <= len(rows) + 2


def _without_marks(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.cells != MARK]


def _width(rows: list[Line]) -> int:
    return mode(len(row.cells) for row in rows)


def _grids(lines: list[Line]) -> list[Board]:
    rows = _without_marks(lines) or lines
    width = _width(rows)
    for row in rows:
        try:
            _check_row(row, width)
        except Malformed as cause:
            raise on_line(row.number, cause) from None
    if len(rows) == width >= MIN_SIZE:
        return [_grid(lines, width)]
    # Among grids with nothing between them, a mark on a line of its own could belong to either.
    if width < MIN_SIZE or len(rows) % width or len(lines) > len(rows):
        raise on_line(rows[0].number, _wrong_outline(rows, width))
    return [_grid(rows[start : start + width], width) for start in range(0, len(rows), width)]


def _wrong_outline(rows: list[Line], width: int) -> Malformed:
    if width < MIN_SIZE:
        return Malformed(
            "“%(text)s” is too short for a row. If it is a note, put # before it.", text=excerpt(rows[0].cells)
        )
    return Malformed(
        "A board %(width)s cells wide needs %(width)s rows, but there are %(rows)s.", width=width, rows=len(rows)
    )


def _check_row(row: Line, width: int) -> None:
    fits = len(row.cells) == width or has_side_mark(row.cells, width)
    if not fits and len(row.words) > 1:
        _refuse_text_beside(row, width)
    if not fits and len(row.text.strip()) == width and "#" in row.text:
        raise Malformed("# starts a comment. Use x for a wall.")
    check_letters(row.cells)
    if not fits:
        raise Malformed(
            "This row has %(found)s cells, but the others have %(width)s.", found=len(row.cells), width=width
        )


def _refuse_text_beside(row: Line, width: int) -> None:
    if drawing := next((word for word in row.words if len(word) == width), None):
        raise _text_beside([word for word in row.words if word != drawing] or [drawing])


def _text_beside(words: list[str]) -> Malformed:
    return Malformed(
        "“%(text)s” stands beside the board, and is not read. Remove it, or put it after a # at the end of the line.",
        text=excerpt(" ".join(words)),
    )


def _grid(lines: list[Line], width: int) -> Board:
    cells, exit_mark = take_exit_mark(lines, width)
    numbers = [row.number for row in _without_marks(lines)]
    return Board(list(zip(numbers, cells, strict=True)), exit_mark)


def _one_line_board(line: Line) -> Board:
    words = [word for word in line.words if word.strip(AROUND_A_BOARD)]
    longest = max(words, key=len)
    others = [word for word in words if len(word) < len(longest)]
    length = len(longest.strip(AROUND_A_BOARD))
    if others and length >= MIN_SIZE**2 and isqrt(length) ** 2 == length:
        raise on_line(line.number, _text_beside(others))
    return Board([(line.number, line.cells.strip(AROUND_A_BOARD))])
