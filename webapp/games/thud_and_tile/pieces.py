"""The seven pieces, their colours, and bags of them. `Tcmyc` is a T and its blocks' colours in reading order."""

from itertools import combinations, product
from random import Random

from webapp.games.refusals import Malformed, excerpt

COLOURS = {"c": "cyan", "m": "magenta", "y": "yellow"}

Cell = tuple[int, int]

_BOXES = {
    "I": ("....", "####", "....", "...."),
    "O": ("##", "##"),
    "T": (".#.", "###", "..."),
    "L": ("..#", "###", "..."),
    "J": ("#..", "###", "..."),
    "S": (".##", "##.", "..."),
    "Z": ("##.", ".##", "..."),
}


def _turns(box: tuple[str, ...]) -> list[list[Cell]]:
    turns = [[(x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#"]]
    for _ in range(3):
        turns.append([(len(box) - 1 - y, x) for x, y in turns[-1]])
    return turns


# Shape → quarter turns clockwise → blocks. The blocks keep their order, so colours turn with them.
BLOCKS = {shape: _turns(box) for shape, box in _BOXES.items()}


def _colourings(shape: str) -> list[str]:
    blocks = enumerate(BLOCKS[shape][0])
    touching = [(i, j) for (i, a), (j, b) in combinations(blocks, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    return [
        shape + "".join(colours)
        for colours in product(COLOURS, repeat=4)
        if len(set(colours)) == 3 and all(colours[i] != colours[j] for i, j in touching)
    ]


PIECES = {shape: _colourings(shape) for shape in BLOCKS}


def check_piece(piece: str) -> None:
    if piece[:1] not in PIECES:
        raise Malformed(
            "“%(piece)s” is not a piece. Write a shape and four colours, such as Tcmyc.", piece=excerpt(piece)
        )
    if piece not in PIECES[piece[0]]:
        raise Malformed(
            "Piece “%(piece)s” needs four blocks in all three colours (c, m, y), and touching blocks must differ.",
            piece=excerpt(piece),
        )


def bag(seed: str, number: int) -> tuple[str, ...]:
    """Deals all seven shapes. A text seed is hashed, so one bag tells nothing about the next."""
    rng = Random(f"{seed}/{number}")
    return tuple(rng.choice(PIECES[shape]) for shape in rng.sample(list(PIECES), len(PIECES)))
