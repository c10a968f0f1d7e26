"""Steering the falling piece. The browser does the same in `steering.js`, from the TABLES here."""

import re
from typing import NamedTuple

from webapp.games.thud_and_tile.field import EMPTY, HEIGHT, WIDTH, Field
from webapp.games.thud_and_tile.pieces import BLOCKS, Cell

SPAWN_X = {shape: 4 if shape == "O" else 3 for shape in BLOCKS}

# The Super Rotation System's kicks for a clockwise turn from each of the four turns; y is down.
_COMMON: list[list[Cell]] = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
]
_LONG: list[list[Cell]] = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
]


def _both_ways(clockwise: list[list[Cell]]) -> dict[str, list[list[Cell]]]:
    """Turning back undoes the clockwise turn that led here."""
    return {"C": clockwise, "A": [[(-x, -y) for x, y in clockwise[turn - 1]] for turn in range(4)]}


KICKS = {shape: _both_ways({"I": _LONG, "O": [[(0, 0)]] * 4}.get(shape, _COMMON)) for shape in BLOCKS}
TABLES = {"blocks": BLOCKS, "kicks": KICKS, "spawnX": SPAWN_X}

_SHIFTS = {"L": (-1, 0), "R": (1, 0), "D": (0, 1)}
_DRAFT = re.compile("[LRCAD]{0,1998}")


class Falling(NamedTuple):
    piece: str
    x: int
    y: int = 0
    turn: int = 0

    @property
    def blocks(self) -> dict[Cell, str]:
        cells = ((self.x + x, self.y + y) for x, y in BLOCKS[self.piece[0]][self.turn])
        return dict(zip(cells, self.piece[1:], strict=True))


def spawn(field: Field, piece: str) -> Falling | None:
    falling = Falling(piece, SPAWN_X[piece[0]])
    return falling if _fits(field, falling) else None


def read_draft(text: str) -> str:
    """A draft is a piece's inputs so far. Any other text counts as no inputs."""
    return text if _DRAFT.fullmatch(text) else ""


def steer(field: Field, falling: Falling, inputs: str) -> Falling:
    """Applies the inputs L, R, D, C, A and H in turn. One that is blocked is skipped."""
    for key in inputs:
        falling = _dropped(field, falling) if key == "H" else _nudged(field, falling, key) or falling
    return falling


def _nudged(field: Field, falling: Falling, key: str) -> Falling | None:
    piece, x, y, turn = falling
    if key in _SHIFTS:
        tries = [_SHIFTS[key]]
    else:
        tries, turn = KICKS[piece[0]][key][turn], (turn + (1 if key == "C" else -1)) % 4
    for dx, dy in tries:
        if _fits(field, moved := Falling(piece, x + dx, y + dy, turn)):
            return moved
    return None


def _dropped(field: Field, falling: Falling) -> Falling:
    piece, left, top, turn = falling
    rows = HEIGHT
    for x, y in BLOCKS[piece[0]][turn]:
        below = top + y + 1
        while below < HEIGHT and field[below][left + x] == EMPTY:
            below += 1
        rows = min(rows, below - (top + y + 1))
    return Falling(piece, left, top + rows, turn)


def _fits(field: Field, falling: tuple[str, int, int, int]) -> bool:
    piece, left, top, turn = falling
    for x, y in BLOCKS[piece[0]][turn]:
        if not (0 <= left + x < WIDTH and 0 <= top + y < HEIGHT and field[top + y][left + x] == EMPTY):
            return False
    return True
