"""The field: 20 rows of 10 cells, top first. A cell is empty, a colour's letter, or Solid."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from webapp.games.thud_and_tile.pieces import COLOURS, Cell

WIDTH, HEIGHT = 10, 20
EMPTY, SOLID = ".", "#"
EMPTY_ROW, SOLID_ROW = EMPTY * WIDTH, SOLID * WIDTH

Field = tuple[str, ...]


def resting(rows: Iterable[str]) -> Field:
    """Makes a field with these rows at the bottom."""
    bottom = tuple(rows)
    return (EMPTY_ROW,) * (HEIGHT - len(bottom)) + bottom


def painted(field: Field, blocks: Mapping[Cell, str]) -> Field:
    rows = list(field)
    for (x, y), mark in blocks.items():
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return tuple(rows)


def heights(field: Field) -> list[int]:
    return [len("".join(column).lstrip(EMPTY)) for column in zip(*field, strict=True)]


def full_rows(field: Field) -> tuple[int, ...]:
    return tuple(y for y, row in enumerate(field) if EMPTY not in row and SOLID not in row)


@lru_cache(maxsize=8)  # a move works them out to score, and its reply again to draw
def chains(field: Field) -> Mapping[Cell, int]:
    """Gives each coloured block its number, which is the size of its group of touching blocks of one colour."""
    unseen = {(x, y): mark for y, row in enumerate(field) for x, mark in enumerate(row) if mark in COLOURS}
    numbers: dict[Cell, int] = {}
    while unseen:
        first, colour = unseen.popitem()
        group = [first]
        for x, y in group:
            for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if unseen.get(cell) == colour:
                    del unseen[cell]
                    group.append(cell)
        numbers.update(dict.fromkeys(group, len(group)))
    return numbers
