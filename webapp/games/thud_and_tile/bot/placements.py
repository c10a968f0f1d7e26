"""Where a piece can come to rest."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.bot.stack import COLOUR_NUMBERS, Block, Stack
from webapp.games.thud_and_tile.field import HEIGHT, WIDTH, Field
from webapp.games.thud_and_tile.pieces import BLOCKS
from webapp.games.thud_and_tile.rules import State
from webapp.games.thud_and_tile.steering import SPAWN_X, Falling, steer

_TURNS = ("", "C", "A", "CC")


def placements_of(state: State, draft: str = "") -> dict[Falling, str]:
    """Returns each place that the falling piece can still reach after the inputs in `draft`, with its whole move."""
    spawned = state.falling
    assert spawned, "the game is over"
    steered = steer(state.field, spawned, draft)
    return {rest: draft + inputs for rest, inputs in reachable(state.field, steered).items()}


def reachable(field: Field, start: Falling) -> dict[Falling, str]:
    """Returns each resting place with its inputs. Straight drops come first, and then the tucks and spins."""
    paths: dict[Falling, str] = {}
    landed: deque[Falling] = deque()
    moves: dict[Falling, str] = {}

    def drop(falling: Falling, inputs: str) -> None:
        if (rest := steer(field, falling, "H")) not in moves:
            moves[rest] = inputs + "H"
            paths[rest] = inputs + "D" * (rest.y - falling.y)
            landed.append(rest)

    for turns in _TURNS:
        turned = steer(field, start, turns)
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
    """Yields only straight drops, which is quick enough for looking ahead. It yields none if the piece may not fit."""
    covered, room = bits.and_below(stack.filled), HEIGHT - stack.solid
    heights = [(covered >> x & bits.LEFT_COLUMN).bit_count() for x in range(WIDTH)]
    if max(heights[3:7]) > room - 2:
        return
    for slide in _slides(piece):
        for cells in slide:
            top = 0
            for x, y, _colour in cells:  # several times quicker than `max`
                if heights[x] + y > top:
                    top = heights[x] + y
            if top >= room:
                break
            yield [((top - y) * bits.ROW + x, colour) for x, y, colour in cells]


@cache
def _slides(piece: str) -> list[list[list[tuple[int, int, int]]]]:
    """Lists, for each turn and direction, each block's x, y and colour at each step away from where it spawns."""
    start, colours = SPAWN_X[piece[0]], [COLOUR_NUMBERS[letter] for letter in piece[1:]]
    return [
        [
            [(left + x, y, colour) for (x, y), colour in zip(cells, colours, strict=True)]
            for left in lefts
            if all(0 <= left + x < WIDTH for x, _ in cells)
        ]
        for cells in BLOCKS[piece[0]]
        for lefts in (range(start, -3, -1), range(start + 1, WIDTH))
    ]
