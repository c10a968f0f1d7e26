"""A level as CSV: a row for each car, counted from 1."""

import csv
import re
from dataclasses import dataclass
from typing import Literal

from webapp.games.refusals import Malformed, Refusal, excerpt
from webapp.games.rush_hour.letters import red_id
from webapp.games.rush_hour.level import DEFAULT_SIZE, MAX_SIZE, BadCar, Car, Draft, Level, checked

COLUMNS = ("car", "orientation", "col", "row", "length")

_ORIENTATIONS: dict[str, Literal["horizontal", "vertical"]] = {
    "h": "horizontal",
    "horizontal": "horizontal",
    "v": "vertical",
    "vertical": "vertical",
}
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.,]0+)?")  # spreadsheets may add decimals
_LONGEST_LINE = 2_000


@dataclass(frozen=True)
class Table:
    header_line: int
    header: list[str]
    rows: list[tuple[int, list[str]]]

    def line_of(self, car: str) -> int | None:
        column = self.header.index("car")
        return next((n for n, cells in reversed(self.rows) if cells[column : column + 1] == [car]), None)


def on_line(line: int, cause: Refusal) -> Malformed:
    return Malformed("Line %(line)s: %(cause)s", line=line, cause=cause)


def find_table(lines: list[tuple[int, str]]) -> Table | None:
    """The header is the first line that names two of the columns. Anything above it is a title."""
    for index, (n, line) in enumerate(lines[:20]):
        for delimiter in ",;\t|":
            header = [cell.lower() for cell in _cells(line, delimiter)]
            if len(set(header) & set(COLUMNS)) >= 2:
                return Table(n, header, [(n, _cells(row, delimiter)) for n, row in lines[index + 1 :]])
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))
    ]


def read_table(table: Table, main: str | None, size: int | None) -> Level:
    _check_header(table)
    rows = [(n, dict(zip(table.header, cells, strict=False))) for n, cells in table.rows]
    red = red_id([row.get("car", "") for _, row in rows], main, "Xx")
    cars = []
    for n, row in rows:
        try:
            cars.append(_car(row, red))
        except BadCar as cause:
            raise on_line(n, cause) from None
    furthest = max(max(car.lane + 1, car.offset + car.length) for car in cars)
    # Capped, so that a car far outside is named as the fault instead of the size.
    return checked(Draft(tuple(cars), size or min(max(DEFAULT_SIZE, furthest), MAX_SIZE), keep_exit_clear=False))


def _check_header(table: Table) -> None:
    named = [name for name in table.header if name]
    if sorted(named) != sorted(COLUMNS):
        extra = [name for index, name in enumerate(named) if name not in COLUMNS or name in named[:index]]
        cause = Malformed(
            "The columns must be %(columns)s. Missing: %(missing)s. Unknown or repeated: %(extra)s.",
            columns=", ".join(COLUMNS),
            missing=", ".join(name for name in COLUMNS if name not in named) or "-",
            extra=excerpt("; ".join(extra)) or "-",
        )
        raise on_line(table.header_line, cause)


def _car(row: dict[str, str], red: str) -> Car:
    id = row.get("car", "")

    def wrong(column: str, wanted: str) -> BadCar:
        return BadCar(
            "Car %(car)s has “%(value)s” for %(column)s, which must be like %(wanted)s.",
            car=excerpt(id),
            value=excerpt(row.get(column, "")),
            column=column,
            wanted=wanted,
        )

    def number(column: str) -> int:
        if not (match := _NUMBER.fullmatch(row.get(column, ""))):
            raise wrong(column, "2")
        return int(match[1])

    if not (orientation := _ORIENTATIONS.get(row.get("orientation", "").lower())):
        raise wrong("orientation", "H / V")
    x, y = number("col") - 1, number("row") - 1
    return Car(id=id, is_main=id == red, orientation=orientation, length=number("length"), x=x, y=y)
