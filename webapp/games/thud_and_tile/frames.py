"""What the screen shows: a field as tiles, and the frames of a full row's animation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from webapp.games.thud_and_tile.field import EMPTY, HEIGHT, SOLID, WIDTH, Field, chains
from webapp.games.thud_and_tile.rules import Lock

BLINKS = 6
INVERTED, HIGHLIGHTED = "!", "="

# A tile is a field's cell, followed by the block's number if it has one: `.`, `#`, `c`, `m3`.
# In a frame, `!m3` is that block in inverted colours and `=` is a Solid block about to be erased.
Row = tuple[str, ...]
Tiles = tuple[Row, ...]
Stage = Literal["blink", "vanish", "solid", "sink", "thud", "highlight", "erase"]

_EMPTY: Row = (EMPTY,) * WIDTH
_SOLID: Row = (SOLID,) * WIDTH


class Frame(NamedTuple):
    stage: Stage
    tiles: Tiles


def tiles_of(field: Field) -> Tiles:
    rows = [list(row) for row in field]
    for (x, y), number in chains(field).items():
        if number > 1:
            rows[y][x] += str(number)
    return tuple(map(tuple, rows))


def frames_of(lock: Lock) -> Iterator[Frame]:
    """Yields a frame for each step of the animation. The blocks keep the numbers that they scored with."""
    if not (full := lock.rows):
        return
    rows = list(tiles_of(lock.filled))
    inverted = tuple(tuple(INVERTED + tile for tile in row) if y in full else row for y, row in enumerate(rows))
    for step in range(BLINKS):
        yield Frame("blink", tuple(rows) if step % 2 else inverted)

    before = tuple(rows)
    for y in range(full[0] + 1, HEIGHT):
        if y not in full:
            rows[y] = tuple(EMPTY if tile in "cmy" else tile for tile in rows[y])
    if tuple(rows) != before:
        yield Frame("vanish", tuple(rows))

    for y in full:
        rows[y] = _SOLID
    yield Frame("solid" if _lowest_gap(rows) else "thud", tuple(rows))
    # Crushing the lowest row that is in the way sinks everything above it by one, spacing kept.
    while gap := _lowest_gap(rows):
        rows = [_EMPTY, *rows[:gap], *rows[gap + 1 :]]
        landed = all(row == _SOLID for row in rows[gap:])
        yield Frame("thud" if landed else "sink", tuple(rows))

    for left in range(lock.erased, 0, -1):
        yield Frame("highlight" if left == lock.erased else "erase", (*rows[:-left], *[(HIGHLIGHTED,) * WIDTH] * left))
        rows = [_EMPTY, *rows[:-1]]
    if lock.erased:
        yield Frame("erase", tuple(rows))


def _lowest_gap(rows: list[Row]) -> int | None:
    """Finds the row that the lowest moving Solid row sinks into next."""
    return next((y for y in range(HEIGHT - 1, 0, -1) if rows[y] != _SOLID and rows[y - 1] == _SOLID), None)
