"""How good a stack is: a weighted sum of what can be measured of it. `scripts/tune_bot.py` searches for the weights."""

from functools import lru_cache
from math import sqrt
from operator import mul
from typing import NamedTuple

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.bot.stack import Stack
from webapp.games.thud_and_tile.field import HEIGHT, WIDTH

_NEAR = 5  # a chain within this of its MAX-CHAIN may yet raise it
_HIGH, _VERY_HIGH = 11, 15
_ALL_BUT_RIGHT_COLUMN = bits.ALL ^ bits.RIGHT_COLUMN


class Measures(NamedTuple):
    """More is better for each, and each is scaled so that its weight is near 1."""

    points: float
    root_of_points: float
    rows_left: float
    max_chains: float
    early_max_chains: float
    squared_max_chains: float
    points_in_waiting: float  # of long chains, in rows that can still be filled
    open_chains: float  # a chain is open while a piece can land beside it
    squared_open_chains: float
    wide_open_chains: float
    near_records: float
    squared_chains: float
    chained_blocks: float
    open_chained_blocks: float
    holes: float
    rows_with_holes: float
    bumps: float
    bulk: float
    high: float
    very_high: float
    deep_wells: float
    blocks_in_whole_rows: float


def worth(stack: Stack, weights: Measures, usual_max_chain: float) -> float:
    """Points are divided by `usual_max_chain`, so that one set of weights serves early and late."""
    total: float = sum(map(mul, weights, measure(stack, usual_max_chain)))
    return total


def measure(stack: Stack, usual_max_chain: float) -> tuple[float, ...]:
    """Returns the values of `Measures`, in its order. A move takes 500 of these, so parts that recur are cached."""
    colours, chained, long_chains, max_chain, chain_bonus, solid, earned, erase_line = stack
    sky, surface, whole_rows, of_outline = _outline(colours[0] | colours[1] | colours[2], solid)

    in_waiting = squared = open_chains = squared_open = wide_open = near_records = 0
    for cells, around, size, colour in long_chains:
        squared += size * size
        if waiting := cells & whole_rows:
            in_waiting += size * max_chain[colour] * waiting.bit_count()
        if open_cells := around & sky:
            openings = open_cells.bit_count()
            up_to_three = 3 if openings > 3 else openings  # quicker than `min`
            open_chains += size * up_to_three
            squared_open += size * size
            wide_open += size * size * (5 if openings > 5 else openings)
            if (nearness := size - max_chain[colour] + _NEAR) > 0:
                near_records += nearness * nearness * up_to_three

    rows_left = HEIGHT - solid + (chain_bonus if erase_line else 0)
    of_chains = (
        in_waiting / usual_max_chain / 20,
        open_chains / 15,
        squared_open / 60,
        wide_open / 200,
        near_records / 40,
        squared / 60,
        chained.bit_count() / 3,
        (chained & surface).bit_count() / 2,
    )
    return _of_panel(earned / usual_max_chain, rows_left, max_chain) + of_chains + of_outline


@lru_cache(maxsize=256)
def _of_panel(points: float, rows_left: int, max_chain: tuple[int, ...]) -> tuple[float, ...]:
    total, squared = sum(max_chain), sum(map(mul, max_chain, max_chain))
    return points / 100, sqrt(points) / 10, rows_left, total, total * rows_left / HEIGHT, squared / 30


@lru_cache(maxsize=1024)
def _outline(filled: int, solid: int) -> tuple[int, int, int, tuple[float, ...]]:
    """Returns the sky, the cells beside it, the rows without holes, and the measures that ignore colour."""
    covered = bits.and_below(filled)
    holes, sky = covered ^ filled, bits.ALL ^ covered
    holed_rows = bits.rows_with_any(holes)
    whole_rows, top = bits.ALL ^ holed_rows, bits.height(filled) + solid
    steps = (covered ^ covered >> 1) & _ALL_BUT_RIGHT_COLUMN
    wells = sky & (covered << 1 | bits.LEFT_COLUMN) & (covered >> 1 | bits.RIGHT_COLUMN)
    deep_wells = wells & wells >> bits.ROW & wells >> 2 * bits.ROW
    measures = (
        -holes.bit_count(),
        -holed_rows.bit_count() / WIDTH,
        -steps.bit_count() / 2,
        -covered.bit_count() / 5,
        -((top - _HIGH) ** 2) / 8 if top > _HIGH else 0,
        -((top - _VERY_HIGH) ** 2) if top > _VERY_HIGH else 0,
        -deep_wells.bit_count(),
        (filled & whole_rows).bit_count() / 10,
    )
    return sky, bits.beside(sky), whole_rows, measures
