"""A level as bit masks, which is the form that both searches work on."""

from functools import lru_cache
from typing import NamedTuple

from webapp.games.rush_hour.level import Level

BLOCKED = -1  # meets every mask


class Lane(NamedTuple):
    """Holds, for each offset of one car, the cells that it covers and the cell that it needs to move each way."""

    body: tuple[int, ...]
    behind: tuple[int, ...]
    ahead: tuple[int, ...]


def lanes_of(level: Level) -> list[Lane]:
    size = level.board_size
    walls = frozenset((wall.x, wall.y) for wall in level.walls)
    closed = walls | {level.exit_cell} if level.keep_exit_clear else walls
    return [_lane(size, car.horizontal, car.lane, car.length, walls if car.is_main else closed) for car in level.cars]


@lru_cache(maxsize=4096)
def _lane(size: int, horizontal: bool, lane: int, length: int, closed: frozenset[tuple[int, int]]) -> Lane:
    cells = [(i, lane) if horizontal else (lane, i) for i in range(size)]
    bits = [1 << y * size + x for x, y in cells]
    enter = [BLOCKED, *(BLOCKED if cell in closed else bit for cell, bit in zip(cells, bits, strict=True)), BLOCKED]
    offsets = range(size - length + 1)
    return Lane(
        body=tuple(sum(bits[offset : offset + length]) for offset in offsets),
        behind=tuple(enter[offset] for offset in offsets),
        ahead=tuple(enter[offset + length + 1] for offset in offsets),
    )
