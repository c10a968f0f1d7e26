"""The field and the panel in a form that is quick to try a piece on. A test holds it to `rules.py`."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.games.thud_and_tile.bot import bits
from webapp.games.thud_and_tile.field import HEIGHT, SOLID_ROW, WIDTH
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import State
from webapp.games.thud_and_tile.steering import Falling

COLOUR_NUMBERS = {letter: number for number, letter in enumerate(COLOURS)}
_LONG = 3  # shorter chains are many, and are judged all at once

Block = tuple[int, int]  # its bit, and its colour's number
Chain = tuple[int, int, int]  # its cells, its size and its colour's number


class Stack(NamedTuple):
    colours: list[int]  # the cells of each
    long_chains: list[Chain]
    max_chain: list[int]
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
        max_chain = [state.max_chain[colour] for colour in COLOURS]
        return cls(colours, _long_chains(colours), max_chain, state.chain_bonus, solid, 0, erase_line)

    @property
    def filled(self) -> int:
        cyan, magenta, yellow = self.colours
        return cyan | magenta | yellow

    def blocks_of(self, falling: Falling) -> list[Block]:
        floor = HEIGHT - 1 - self.solid
        return [(1 << (floor - y) * bits.ROW + x, COLOUR_NUMBERS[colour]) for (x, y), colour in falling.blocks.items()]

    def after(self, blocks: Iterable[Block]) -> "Stack":
        colours, max_chain, long_chains = self.colours.copy(), self.max_chain.copy(), self.long_chains
        for bit, colour in blocks:
            colours[colour] |= bit
            if bits.beside(bit) & colours[colour]:
                cells = bits.connected(bit, colours[colour])
                size = cells.bit_count()
                max_chain[colour] = max(max_chain[colour], size)
                if size >= _LONG:
                    long_chains = [*(chain for chain in long_chains if not chain[0] & cells), (cells, size, colour)]
        bonus = self.chain_bonus + sum(max_chain) - sum(self.max_chain)
        locked = Stack(colours, long_chains, max_chain, bonus, self.solid, self.earned, self.erase_line)
        rows = bits.full_rows(locked.filled)
        return locked._after_filling(rows) if rows else locked

    def _after_filling(self, rows: int) -> "Stack":
        earned = sum(
            (chain & rows).bit_count() * chain.bit_count() * max_chain * 10
            for cells, max_chain in zip(self.colours, self.max_chain, strict=True)
            for chain in bits.groups(bits.connected(cells & rows, cells))
        )
        colours = [cells >> bits.height(rows) * bits.ROW for cells in self.colours]
        solid = self.solid + rows.bit_count() // WIDTH
        erased = min(self.chain_bonus, solid) if self.erase_line else 0
        return self._replace(
            colours=colours,
            long_chains=_long_chains(colours),
            chain_bonus=self.chain_bonus - erased,
            solid=solid - erased,
            earned=self.earned + earned,
        )


def _long_chains(colours: list[int]) -> list[Chain]:
    return [
        (chain, chain.bit_count(), colour)
        for colour, cells in enumerate(colours)
        for chain in bits.groups(cells & bits.beside(cells))
        if chain.bit_count() >= _LONG
    ]
