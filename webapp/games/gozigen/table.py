"""The solved game. A value is plies to the mover's win, minus plies to a loss, or 0 for a draw.

The file starts with each block's offset. A block is a signed byte for each of so many indexes, compressed alone.
"""

import lzma
from functools import cache, lru_cache
from pathlib import Path
from struct import Struct

from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.rules import Move, Position, apply_move, legal_moves

FILE = Path(__file__).with_name("table.bin")
BLOCK = 1 << 16
OFFSET = Struct("<I")
FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": BLOCK, "pb": 0}]


@cache
def _packed() -> bytes:
    return FILE.read_bytes()


@lru_cache(maxsize=256)
def _block(number: int) -> memoryview:
    (start,), (end,) = (OFFSET.unpack_from(_packed(), OFFSET.size * n) for n in (number, number + 1))
    return memoryview(lzma.decompress(_packed()[start:end], lzma.FORMAT_RAW, filters=FILTERS)).cast("b")


def value(position: Position) -> int:
    """Looks up an unfinished position. The table ignores how often positions have come up."""
    number, within = divmod(index_of(position), BLOCK)
    return _block(number)[within]


def score(after: Position) -> int:
    """Returns the value of the move that led here, for whoever made it."""
    if (winner := after.winner) is not None:
        return -1 if winner == after.mover else 1
    theirs = value(after)
    return -theirs + (theirs < 0) - (theirs > 0)


def scores(position: Position) -> dict[Move, int]:
    return {move: score(apply_move(position, move)) for move in legal_moves(position)}


def merit(value: int) -> float:
    """Orders values: a quick win, a slow win, a draw, a slow loss, a quick loss."""
    return value and 1 / value
