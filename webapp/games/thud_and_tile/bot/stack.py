"""The field and the panel in a form that is quick to try a piece on. A test holds it to `rules.py`."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.field import HEIGHT, SOLID_ROW, WIDTH
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import State
from webapp.games.thud_and_tile.steering import Falling

COLOUR_NUMBERS = {letter: number for number, letter in enumerate(COLOURS)}
_LONG = 3  # shorter chains are many, and are judged all at once; `after` relies on their being pairs
_CELLS = [(1 << number, bits.beside(1 << number)) for number in range(HEIGHT * bits.ROW)]  # each, and those beside it

Block = tuple[int, int]  # its bit's number, and its colour's number
Chain = tuple[int, int, int, int]  # its cells, those beside them, its size and its colour's number


class Stack(NamedTuple):
    colours: list[int]  # the cells of each
    chained: int  # the cells that touch one of their own colour
    long_chains: list[Chain]
    max_chain: tuple[int, ...]
    chain_bonus: int
    solid: int
    earned: int  # since the search began
    erase_line: bool

    @classmethod
    def of(cls, state: State, erase_line: bool) -> "Stack":
        solid = state.field.count(SOLID_ROW)
        colours = [0] * len(COLOURS)
        for y, row in enumerate(reversed(state.field[: HEIGHT - solid])):
            for x, mark in enumerate(row):
                if mark in COLOURS:
                    colours[COLOUR_NUMBERS[mark]] |= 1 << y * bits.ROW + x
        max_chain = tuple(state.max_chain[colour] for colour in COLOURS)
        return cls(
            colours, _chained(colours), _long_chains(colours), max_chain, state.chain_bonus, solid, 0, erase_line
        )

    @property
    def filled(self) -> int:
        cyan, magenta, yellow = self.colours
        return cyan | magenta | yellow

    def blocks_of(self, falling: Falling) -> list[Block]:
        floor = HEIGHT - 1 - self.solid
        return [((floor - y) * bits.ROW + x, COLOUR_NUMBERS[colour]) for (x, y), colour in falling.blocks.items()]

    def after(self, blocks: Iterable[Block]) -> "Stack":
        colours, chained, long_chains, max_chain, chain_bonus, solid, earned, erase_line = self
        colours = colours.copy()
        for number, colour in blocks:
            bit, around = _CELLS[number]
            alike = colours[colour] = colours[colour] | bit
            if not (touched := around & alike):
                continue
            cells, others = bit | touched, long_chains
            if in_pairs := touched & chained:  # until they are found in a long chain
                others = []
                for chain in long_chains:
                    if shared := chain[0] & touched:
                        cells |= chain[0]
                        in_pairs ^= shared
                    else:
                        others.append(chain)
                if in_pairs:
                    cells |= bits.beside(in_pairs) & alike
            chained |= cells
            size = cells.bit_count()
            if size > max_chain[colour]:
                chain_bonus += size - max_chain[colour]
                max_chain = (*max_chain[:colour], size, *max_chain[colour + 1 :])
            if size >= _LONG:
                long_chains = [*others, (cells, bits.beside(cells), size, colour)]
        locked = Stack(colours, chained, long_chains, max_chain, chain_bonus, solid, earned, erase_line)
        rows = bits.full_rows(colours[0] | colours[1] | colours[2])
        return locked._after_filling(rows) if rows else locked

    def _after_filling(self, rows: int) -> "Stack":
        earned, in_long_chains = 0, 0
        for chain, _around, size, colour in self.long_chains:
            earned += (chain & rows).bit_count() * size * self.max_chain[colour] * 10
            in_long_chains |= chain
        for cells, max_chain in zip(self.colours, self.max_chain, strict=True):
            short = cells & rows & ~in_long_chains
            earned += (short.bit_count() + (short & self.chained).bit_count()) * max_chain * 10  # a pair counts double
        shift = bits.height(rows) * bits.ROW
        colours = [cells >> shift for cells in self.colours]
        solid = self.solid + rows.bit_count() // WIDTH
        erased = min(self.chain_bonus, solid) if self.erase_line else 0
        return self._replace(
            colours=colours,
            chained=_chained(colours),
            long_chains=_long_chains(colours),
            chain_bonus=self.chain_bonus - erased,
            solid=solid - erased,
            earned=self.earned + earned,
        )


def _chained(colours: list[int]) -> int:
    return sum(cells & bits.beside(cells) for cells in colours)


def _long_chains(colours: list[int]) -> list[Chain]:
    return [
        (chain, bits.beside(chain), chain.bit_count(), colour)
        for colour, cells in enumerate(colours)
        for chain in bits.groups(cells & bits.beside(cells))
        if chain.bit_count() >= _LONG
    ]
