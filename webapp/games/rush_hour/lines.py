"""The lines of a letter file: which of them draw a board, and which are notes around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.games.rush_hour.letters import EMPTY, WALL
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE

GAPS = re.compile(r"""[\s,;"]+""")
AROUND_A_BOARD = "0123456789/"
WIDEST_ROW = MAX_SIZE + 1  # with an exit mark

_NO_CAR = EMPTY + WALL
_CAPITALS_AND_DOTS = re.compile(r"[A-Z.ox]+")
_WORD = re.compile(r"[A-Z]?[a-z]+\.*")


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # as in the file
    words: list[str]  # without the comment; letters with a gap after each count as one word

    @property
    def cells(self) -> str:
        return "".join(self.words)


def read_line(number: int, text: str) -> Line:
    words = [word for word in GAPS.split(text.partition("#")[0]) if word]
    if words and all(len(word) == 1 for word in words):
        words = ["".join(words)]
    return Line(number, text, words)


def is_whole_board(line: Line) -> bool:
    """Tells whether the line is meant as a board on one line, however broken."""
    longest = max(line.words, key=len).strip(AROUND_A_BOARD)
    if len(longest) > WIDEST_ROW and _CAPITALS_AND_DOTS.fullmatch(longest):
        return True
    return _is_long_drawing(longest) or _is_long_drawing(line.cells.strip(AROUND_A_BOARD))


def is_row(line: Line, above: str, below: str) -> bool:
    """Tells whether the line is meant as a row, however broken. Width cannot tell: `Puzzle` is as wide as a board."""
    neighbours = _lined_up(above, line.cells) + _lined_up(below, line.cells)
    if len(line.words) == 1:
        return _is_drawing(line.cells, neighbours)
    if any(len(word) >= MIN_SIZE and _is_drawing(word) for word in line.words):
        return True
    is_prose = any(letter.isalpha() and not letter.isupper() and letter not in _NO_CAR for letter in line.cells)
    return not is_prose and _is_drawing(line.cells, neighbours)


def _lined_up(neighbour: str, cells: str) -> list[str]:
    """Lines a neighbour up by the left edge and by the right, since an exit mark shifts its row."""
    if len(neighbour) > WIDEST_ROW:
        return []
    return [neighbour, neighbour[-len(cells) :].rjust(len(cells))]


def _is_drawing(cells: str, neighbours: Sequence[str] = ()) -> bool:
    """In a drawing each letter touches its like, since a car is at least two cells long. In words few do."""
    if "." in cells and _CAPITALS_AND_DOTS.fullmatch(cells):
        return True
    letters = [index for index, cell in enumerate(cells) if cell.isalpha() and cell not in _NO_CAR]
    in_cars = sum(_touches_its_like(cells, index, neighbours) for index in letters)
    strays = len(letters) - in_cars
    if strays >= 2 and _WORD.fullmatch(cells):
        return False
    drawn = in_cars + sum(cell in _NO_CAR for cell in cells)
    return drawn > len(cells) / 2 or (in_cars >= 2 and not strays)


def _touches_its_like(cells: str, index: int, neighbours: Sequence[str]) -> bool:
    beside = cells[max(index - 1, 0) : index] + cells[index + 1 : index + 2]
    return cells[index] in beside + "".join(row[index : index + 1] for row in neighbours)


def _is_long_drawing(cells: str) -> bool:
    if len(cells) <= WIDEST_ROW:
        return False
    size = round(len(cells) ** 0.5)
    above, below = " " * size + cells, cells[size:]
    return _is_drawing(cells, [above, below])
