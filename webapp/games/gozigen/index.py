"""Numbers the positions for the table, from the mover's side and up to symmetry. `solve.c` does the same.

A layer is where one size's pieces are: 1,423 ways, or 219 up to symmetry.
"""

from functools import cache
from typing import NamedTuple

from webapp.games.gozigen.rules import CELLS, EACH_SIZE, Position


class _Layers(NamedTuple):
    number: dict[tuple[int, int], int]  # by the mover's cells and the other player's, as bits
    turned: list[tuple[int, ...]]  # each layer under the eight symmetries
    large_class: dict[int, int]  # numbers the least layer of each set of symmetric ones


def _turn(symmetry: int, cell: int) -> int:
    x = 2 - cell % 3 if symmetry & 1 else cell % 3
    y = 2 - cell // 3 if symmetry & 2 else cell // 3
    return 3 * x + y if symmetry & 4 else 3 * y + x


@cache
def _layers() -> _Layers:
    sets = [cells for cells in range(512) if cells.bit_count() <= EACH_SIZE]
    turns = [{cells: sum((cells >> c & 1) << _turn(s, c) for c in CELLS) for cells in sets} for s in range(8)]
    number = {pair: n for n, pair in enumerate((own, other) for own in sets for other in sets if not own & other)}
    turned = [tuple(number[turn[own], turn[other]] for turn in turns) for own, other in number]
    return _Layers(number, turned, {least: n for n, least in enumerate(sorted(set(map(min, turned))))})


def index_of(position: Position) -> int:
    number, turned, large_class = _layers()
    cells = [[0, 0], [0, 0], [0, 0]]
    for cell, stack in enumerate(position.stacks):
        for owner, size in stack:
            cells[size][owner != position.mover] |= 1 << cell
    large, medium, small = min(zip(*(turned[number[own, other]] for own, other in reversed(cells)), strict=True))
    index: int = (large_class[large] * len(turned) + medium) * len(turned) + small
    return index
