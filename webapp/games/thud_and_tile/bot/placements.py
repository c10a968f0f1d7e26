"""Where a piece can come to rest."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.bot.stack import COLOUR_NUMBERS, Block, Stack
from webapp.games.thud_and_tile.field import HEIGHT, WIDTH, Field
from webapp.games.thud_and_tile.pieces import BLOCKS, Cell
from webapp.games.thud_and_tile.steering import SPAWN_X, Falling, steer

_TURNS = ("", "C", "A", "CC")


def reachable(field: Field, spawned: Falling) -> dict[Falling, str]:
    """Each with its move. Straight drops come first, and then the tucks and spins that go on from where one lands."""
    paths: dict[Falling, str] = {}
    landed: deque[Falling] = deque()
    moves: dict[Falling, str] = {}

    def drop(falling: Falling, inputs: str) -> None:
        if (rest := steer(field, falling, "H")) not in moves:
            moves[rest] = inputs + "H"
            paths[rest] = inputs + "D" * (rest.y - falling.y)
            landed.append(rest)

    for turns in _TURNS:
        turned = steer(field, spawned, turns)
        drop(turned, turns)
        for key in "LR":
            falling, inputs = turned, turns
            while (shifted := steer(field, falling, key)) != falling:
                falling, inputs = shifted, inputs + key
                drop(falling, inputs)
    while landed:
        rest = landed.popleft()
        for key in "LRCA":
            if (nudged := steer(field, rest, key)) not in moves:
                drop(nudged, paths[rest] + key)
    return moves


def straight_drops(stack: Stack, piece: str) -> Iterator[list[Block]]:
    """For looking ahead, where speed matters more than a tuck. There are none if the piece may not have room."""
    covered, room = bits.and_below(stack.filled), HEIGHT - stack.solid
    heights = [(covered >> x & bits.LEFT_COLUMN).bit_count() for x in range(WIDTH)]
    if max(heights[3:7]) > room - 2:
        return
    colours = [COLOUR_NUMBERS[letter] for letter in piece[1:]]
    for slide in _slides(piece[0]):
        for cells in slide:
            top = max(heights[x] + y for x, y in cells)
            if top >= room:
                break
            yield [(1 << (top - y) * bits.ROW + x, colour) for (x, y), colour in zip(cells, colours, strict=True)]


@cache
def _slides(shape: str) -> list[list[list[Cell]]]:
    """For each turn and direction, the piece's cells at each step away from where it spawns."""
    start = SPAWN_X[shape]
    return [
        [[(left + x, y) for x, y in cells] for left in lefts if all(0 <= left + x < WIDTH for x, _ in cells)]
        for cells in BLOCKS[shape]
        for lefts in (range(start, -3, -1), range(start + 1, WIDTH))
    ]
