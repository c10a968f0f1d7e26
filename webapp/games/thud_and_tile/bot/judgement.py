"""How good a stack is: a weighted sum of what can be measured of it. `scripts/tune_bot.py` searches for the weights."""

from math import sqrt
from operator import mul
from typing import NamedTuple

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.bot.stack import Stack
from webapp.games.thud_and_tile.field import HEIGHT, WIDTH

_NEAR = 5  # a chain within this of its MAX-CHAIN may yet raise it
_HIGH, _VERY_HIGH = 11, 15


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


def measure(stack: Stack, usual_max_chain: float) -> Measures:
    filled, max_chain = stack.filled, stack.max_chain
    covered = bits.and_below(filled)
    holes, sky = covered ^ filled, bits.ALL ^ covered
    holed_rows = bits.rows_with_any(holes)
    whole_rows, surface = bits.ALL ^ holed_rows, bits.beside(sky)

    in_waiting = squared = open_chains = squared_open = wide_open = near_records = 0
    for cells, size, colour in stack.long_chains:
        in_waiting += size * max_chain[colour] * (cells & whole_rows).bit_count()
        squared += size * size
        if cells & surface:
            openings = (bits.beside(cells) & sky).bit_count()
            open_chains += size * min(openings, 3)
            squared_open += size * size
            wide_open += size * size * min(openings, 5)
            near_records += max(0, size - max_chain[colour] + _NEAR) ** 2 * min(openings, 3)

    chained = sum(cells & bits.beside(cells) for cells in stack.colours)
    wells = sky & (covered << 1 | bits.LEFT_COLUMN) & (covered >> 1 | bits.RIGHT_COLUMN)
    rows_left = HEIGHT - stack.solid + (stack.chain_bonus if stack.erase_line else 0)
    top, points = bits.height(filled) + stack.solid, stack.earned / usual_max_chain
    return Measures(
        points=points / 100,
        root_of_points=sqrt(points) / 10,
        rows_left=rows_left,
        max_chains=sum(max_chain),
        early_max_chains=sum(max_chain) * rows_left / HEIGHT,
        squared_max_chains=sum(map(mul, max_chain, max_chain)) / 30,
        points_in_waiting=in_waiting / usual_max_chain / 20,
        open_chains=open_chains / 15,
        squared_open_chains=squared_open / 60,
        wide_open_chains=wide_open / 200,
        near_records=near_records / 40,
        squared_chains=squared / 60,
        chained_blocks=chained.bit_count() / 3,
        open_chained_blocks=(chained & surface).bit_count() / 2,
        holes=-holes.bit_count(),
        rows_with_holes=-holed_rows.bit_count() / WIDTH,
        bumps=-((covered ^ covered >> 1) & (bits.ALL ^ bits.RIGHT_COLUMN)).bit_count() / 2,
        bulk=-covered.bit_count() / 5,
        high=-(max(0, top - _HIGH) ** 2) / 8,
        very_high=-(max(0, top - _VERY_HIGH) ** 2),
        deep_wells=-(wells & wells >> bits.ROW & wells >> 2 * bits.ROW).bit_count(),
        blocks_in_whole_rows=(filled & whole_rows).bit_count() / 10,
    )
