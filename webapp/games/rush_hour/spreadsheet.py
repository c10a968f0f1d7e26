"""A level as CSV: a row for each car, counted from 1."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import Literal

from webapp.games.refusals import Malformed, excerpt, on_line
from webapp.games.rush_hour.level import DEFAULT_SIZE, MAX_SIZE, BadCar, Car, Draft, Level, checked
from webapp.games.rush_hour.red_car import red_id, which_red_car
from webapp.games.rush_hour.spellings import CAR_NAMES, LEVEL_NAMES, means, spelled_alike

COLUMNS = ("car", "orientation", "col", "row", "length")

ORIENTATIONS: dict[str, Literal["horizontal", "vertical"]] = {
    "h": "horizontal",
    "horizontal": "horizontal",
    "v": "vertical",
    "vertical": "vertical",
}
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.,]0+)?")  # spreadsheets may add decimals
_COMMENT = re.compile(r'[\s"]*#')
_LONGEST_LINE = 2_000
_RED_WORDS = ("red", "red car", "main", "main car", "target", "primary", "赤", "赤い車", "主役")
_NO = ("", "0", "0.0", "false", "no", "n", "-")


@dataclass(frozen=True)
class Table:
    header_line: int
    header: list[str]
    rows: list[tuple[int, list[str]]]

    def line_of(self, car: str) -> int | None:
        column = self.header.index("car")
        return next((n for n, cells in reversed(self.rows) if cells[column : column + 1] == [car]), None)


def find_table(lines: list[tuple[int, str]]) -> Table | None:
    """The header is the first line that names two of the columns. Anything above it is a title."""
    candidates = [(n, line) for n, line in lines if not _COMMENT.match(line)]
    for header_line, line in candidates[:20]:
        for delimiter in ",;\t|":
            header = [cell.lower() for cell in _cells(line, delimiter)]
            if len(set(header) & set(COLUMNS)) >= 2:
                return Table(header_line, header, [(n, _cells(row, delimiter)) for n, row in lines if n > header_line])
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    return [
        cell.strip() for cell in next(csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True))
    ]


def read_table(table: Table, main: str | None, size: int | None) -> Level:
    _check_header(table)
    if not (rows := list(_car_rows(table))):
        raise Malformed("This CSV file has a header but no cars. Add a line for each car.")
    red = _red_car([row for _, row in rows], main)
    cars = []
    for n, row in rows:
        try:
            cars.append(_car(row, red))
        except BadCar as cause:
            raise on_line(n, cause) from None
    furthest = max(max(car.lane + 1, car.offset + car.length) for car in cars)
    # Capped, so that a car far outside is named as the fault instead of the size.
    return checked(Draft(tuple(cars), size or min(max(DEFAULT_SIZE, furthest), MAX_SIZE), keep_exit_clear=False))


def _car_rows(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    for n, cells in table.rows:
        row = _by_column(table.header, cells)
        is_comment = _COMMENT.match("".join(cells))
        if is_comment and table.header[0] not in COLUMNS and row["orientation"].lower() in ORIENTATIONS:
            raise on_line(
                n, Malformed("This row starts with #, so it may be a car or a comment. Remove the # or the row.")
            )
        if not is_comment and not _is_note(cells):
            yield n, row


def _by_column(header: list[str], cells: list[str]) -> dict[str, str]:
    """A missing cell is empty, and a column with no name goes by its number."""
    names = chain(header, repeat(""))
    found = {name or str(index): cell for index, (name, cell) in enumerate(zip(names, cells, strict=False))}
    return dict.fromkeys(COLUMNS, "") | found


def _is_note(cells: list[str]) -> bool:
    """A note is a sentence in one cell. Anything that may be a car's broken row is no note."""
    filled = [cell for cell in cells if cell]
    if len(filled) != 1 or len(filled[0].split()) < 3:
        return False
    words = re.findall(r"\w+", filled[0].lower())
    return not ORIENTATIONS.keys() & words and sum(word.isdecimal() for word in words) < 2


def _check_header(table: Table) -> None:
    named = [name for name in table.header if name]
    missing = [name for name in COLUMNS if name not in named]
    repeated = [name for name in COLUMNS if named.count(name) > 1]
    others = [name for name in named if name not in COLUMNS]
    misspelt = [name for name in others if any(spelled_alike(name, column) for column in COLUMNS)]
    if missing or repeated or misspelt:
        cause = Malformed(
            "The columns must be %(columns)s. Missing: %(missing)s. Unknown or repeated: %(extra)s.",
            columns=", ".join(COLUMNS),
            missing=", ".join(missing) or "-",
            extra=excerpt("; ".join(repeated + (others if missing else misspelt))) or "-",
        )
        raise on_line(table.header_line, cause)
    for name in others:
        if any(means(name, key, LEVEL_NAMES) for key in ("boardSize", "walls", "exit", "keepExitClear")):
            cause = Malformed(
                "The column “%(name)s” may change the level, but is not read. Remove it, or use JSON.",
                name=excerpt(name),
            )
            raise on_line(table.header_line, cause)


def _red_car(rows: list[dict[str, str]], main: str | None) -> str:
    """Picks X, or the car that another column calls red. Where they disagree, the reader asks."""
    ids = [row["car"] for row in rows]
    marked = [row["car"] for row in rows if _is_marked_red(row)]
    if main or not marked:
        return red_id(ids, main, "Xx")
    usual = [id for id in "Xx" if id in ids][:1]
    candidates = list(dict.fromkeys(usual + marked))
    if len(candidates) > 1:
        raise which_red_car(candidates)
    return candidates[0]


def _is_marked_red(row: dict[str, str]) -> bool:
    others = {name: cell.lower() for name, cell in row.items() if name not in COLUMNS}
    return any(cell in _RED_WORDS or (cell not in _NO and _names_red(name)) for name, cell in others.items())


@lru_cache
def _names_red(column: str) -> bool:
    return means(column, "isMain", CAR_NAMES)


def _car(row: dict[str, str], red: str) -> Car:
    id = row["car"]

    def wrong(column: str, wanted: str) -> BadCar:
        return BadCar(
            "Car %(car)s has “%(value)s” for %(column)s, which must be like %(wanted)s.",
            car=excerpt(id),
            value=excerpt(row[column]),
            column=column,
            wanted=wanted,
        )

    def number(column: str) -> int:
        if not (match := _NUMBER.fullmatch(row[column])):
            raise wrong(column, "2")
        return int(match[1])

    if not (orientation := ORIENTATIONS.get(row["orientation"].lower())):
        raise wrong("orientation", "H / V")
    x, y = number("col") - 1, number("row") - 1
    return Car(id=id, is_main=id == red, orientation=orientation, length=number("length"), x=x, y=y)
