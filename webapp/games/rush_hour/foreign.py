"""Other programs' formats. They are not read, but a refusal says which one was found."""

import re

from webapp.games.refusals import Malformed, on_line
from webapp.games.rush_hour.level import MIN_SIZE
from webapp.games.rush_hour.lines import Line
from webapp.games.rush_hour.spreadsheet import COLUMNS, ORIENTATIONS

_ROW_OF_NUMBERS = re.compile(r"[-0-9.\[\]]{4,}")
_NUMBER = re.compile(r"[0-9]+")
_SEPARATOR = re.compile(r"[,;\t|]")


def refuse_number_grid(lines: list[Line]) -> None:
    run: list[Line] = []
    for line in lines:
        if not (_ROW_OF_NUMBERS.fullmatch(line.cells) and _NUMBER.search(line.cells)):
            run = []
            continue
        run.append(line)
        if len(run) == MIN_SIZE:
            cause = Malformed(
                "This grid has numbers for its cars. Write a letter for each car, X for the red one, "
                "and . for an empty cell."
            )
            raise on_line(run[0].number, cause)


def refuse_car_list(lines: list[Line]) -> None:
    line = next(filter(_describes_a_car, lines), None)
    if line is None:
        return
    header = ",".join(COLUMNS)
    if len(_SEPARATOR.split(line.text.strip())) >= len(COLUMNS):
        cause = Malformed(
            "This is CSV with no header. Name its columns in a line above it: %(header)s, in the order that they have.",
            header=header,
        )
    else:
        cause = Malformed(
            "This is a list of cars in a form that is not read. Use a grid of letters, JSON, "
            "or CSV with the header %(header)s.",
            header=header,
        )
    raise on_line(line.number, cause)


def _describes_a_car(line: Line) -> bool:
    """An orientation and at least two numbers."""
    words = re.findall(r"\w+", line.text.partition("#")[0].lower())
    return bool(ORIENTATIONS.keys() & words) and sum(word.isdecimal() for word in words) >= 2
