"""A K outside a letter grid, which marks the exit."""

import re
from dataclasses import dataclass

from webapp.games.refusals import Malformed, on_line
from webapp.games.rush_hour.level import Car, Exit
from webapp.games.rush_hour.lines import GAPS, Line

MARK = "K"
RED_CAR = "P"  # in a grid that has the mark

_SEPARATOR = re.compile(r"[,;\t]")


@dataclass(frozen=True)
class ExitMark:
    line: int
    side: Exit
    lane: int | None  # None if it stands over or under no column

    def check_lane(self, red: Car) -> None:
        if red.horizontal != (self.side in ("left", "right")) or red.lane != self.lane:
            raise Malformed("The exit mark K is not in the lane of the red car %(car)s.", car=red.id)


def take_exit_mark(lines: list[Line], width: int) -> tuple[list[str], ExitMark | None]:
    """Returns one grid's rows without the mark, and the mark."""
    rows = [line for line in lines if line.cells != MARK]
    marks = [_over_or_under(line, rows) for line in lines if line.cells == MARK]
    cells = [row.cells for row in rows]
    for lane, row in enumerate(rows):
        if has_side_mark(row.cells, width):
            side = _side(row, rows)
            cells[lane] = row.cells[1:] if side == "left" else row.cells[:-1]
            marks.append(ExitMark(row.number, side, lane))
    if len(marks) > 1:
        raise on_line(marks[1].line, Malformed("A board has one exit, but this has more than one K outside it."))
    return cells, marks[0] if marks else None


def has_side_mark(cells: str, width: int) -> bool:
    return len(cells) == width + 1 and MARK in (cells[0], cells[-1])


def _side(row: Line, rows: list[Line]) -> Exit:
    if not row.cells.startswith(MARK):
        return "right"
    if not row.cells.endswith(MARK):
        return "left"
    # With a K at both ends, one of them belongs to a car.
    car_on_right = row.cells.endswith(MARK * 2) or sum(each.cells.endswith(MARK) for each in rows) > 1
    return "left" if car_on_right else "right"


def _over_or_under(mark: Line, rows: list[Line]) -> ExitMark:
    if mark.number < rows[0].number:
        return ExitMark(mark.number, "top", _column(mark, rows[0]))
    if mark.number > rows[-1].number:
        return ExitMark(mark.number, "bottom", _column(mark, rows[-1]))
    raise on_line(mark.number, Malformed("The exit mark K must stand outside the grid, not between its rows."))


def _column(mark: Line, row: Line) -> int | None:
    """Finds the mark's column by the separators if the rows have them, or else by what stands in line with the mark."""
    place = mark.text.index(MARK)
    cell_places = [index for index, character in enumerate(row.text) if not GAPS.match(character)]
    if _SEPARATOR.search(row.text.strip()):
        return _separators_before(mark, place) - _separators_before(row, cell_places[0])
    return cell_places.index(place) if place in cell_places else None


def _separators_before(line: Line, place: int) -> int:
    return len(_SEPARATOR.findall(line.text[:place]))
