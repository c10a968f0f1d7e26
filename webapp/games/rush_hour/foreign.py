"""Other programs' formats. They are not read, but a refusal says which one was found."""

import re
from itertools import groupby

from webapp.games.refusals import Malformed, on_line
from webapp.games.rush_hour.level import MIN_SIZE
from webapp.games.rush_hour.lines import GAPS, Line
from webapp.games.rush_hour.spreadsheet import COLUMNS, ORIENTATIONS

_ROW_OF_NUMBERS = re.compile(r"[-0-9.\[\]]{4,}")
_NUMBER = re.compile(r"[0-9]+")
_SEPARATOR = re.compile(r"[,;\t|]")
_FRAME_EDGE = re.compile(r"[-+=_─-╿]{4,}")  # the range is Unicode's box drawing
_FRAME_SIDE = re.compile(r"[|│┃║]")
_BOARD_ON_ONE_LINE = re.compile(rf"[A-Za-z.]{{{MIN_SIZE**2}}}")


def framed_diagrams(lines: list[Line]) -> list[Line]:
    """Returns the lines of each board that is drawn in a frame, as solvers print beside their answers."""
    found = []
    for _, group in groupby(lines, key=lambda line: _is_frame_edge(line) or _is_framed_row(line)):
        run = list(group)
        if any(map(_is_frame_edge, run)) and sum(map(_is_framed_row, run)) >= MIN_SIZE:
            found += run
    return found


def _is_frame_edge(line: Line) -> bool:
    return bool(_FRAME_EDGE.fullmatch(line.cells))


def _is_framed_row(line: Line) -> bool:
    return bool(_FRAME_SIDE.search(line.cells)) and not any(map(_BOARD_ON_ONE_LINE.search, line.words))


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
    line = next((line for line in lines if _describes_a_car(line) or _draws_a_cars_direction(line)), None)
    if line is None:
        return
    header = ",".join(COLUMNS)
    if _describes_a_car(line) and len(_SEPARATOR.split(line.text.strip())) >= len(COLUMNS):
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
    """Tells whether the line has an orientation and at least two numbers."""
    words = re.findall(r"\w+", line.text.partition("#")[0].lower())
    return bool(ORIENTATIONS.keys() & words) and sum(word.isdecimal() for word in words) >= 2


def _draws_a_cars_direction(line: Line) -> bool:
    """Tells whether the line is a name, a - or a |, and three numbers, in any order."""
    words = GAPS.sub(" ", line.text.partition("#")[0]).split()
    return len(words) == len(COLUMNS) and bool({"-", "|"} & set(words)) and sum(map(str.isdecimal, words)) >= 3
