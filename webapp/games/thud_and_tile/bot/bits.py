"""Sets of cells as the bits of an integer, so that one operation looks at the whole field.

Row 0 is the lowest above the Solid rows. Each row has a spare bit after its ten cells, which keeps a shift from
wrapping into the next row and catches a carry.
"""

from webapp.games.thud_and_tile.field import HEIGHT, WIDTH

ROW = WIDTH + 1

LEFT_COLUMN = sum(1 << y * ROW for y in range(HEIGHT))
RIGHT_COLUMN = LEFT_COLUMN << WIDTH - 1
_SPARE = LEFT_COLUMN << WIDTH
ALL = _SPARE - LEFT_COLUMN
_DOUBLING_ROWS = [rows * ROW for rows in (1, 2, 4, 8, 16)]


def beside(cells: int) -> int:
    """Returns the cells' neighbours. Mask the result, since it may have spare bits."""
    return cells << 1 | cells >> 1 | cells << ROW | cells >> ROW


def connected(seed: int, within: int) -> int:
    while (grown := (seed | seed << 1 | seed >> 1 | seed << ROW | seed >> ROW) & within) != seed:
        seed = grown
    return seed


def groups(cells: int) -> list[int]:
    found = []
    while cells:
        found.append(connected(cells & -cells, cells))
        cells ^= found[-1]
    return found


def and_below(cells: int) -> int:
    for shift in _DOUBLING_ROWS:
        cells |= cells >> shift
    return cells


def full_rows(cells: int) -> int:
    return _whole_rows((cells + LEFT_COLUMN) & _SPARE)


def rows_with_any(cells: int) -> int:
    return _whole_rows((cells + ALL) & _SPARE)


def _whole_rows(carried: int) -> int:
    return carried - (carried >> WIDTH)


def height(cells: int) -> int:
    return (cells.bit_length() + WIDTH) // ROW
