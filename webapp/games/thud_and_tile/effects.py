"""What a placement would do, in the terms that a coach uses."""

from dataclasses import dataclass

from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.field import EMPTY, Field, chains, painted
from webapp.games.thud_and_tile.rules import Setup, State
from webapp.games.thud_and_tile.steering import steer


@dataclass(frozen=True)
class Effect:
    colour: str  # of the longest chain that the piece is part of
    chain: int
    numbers: tuple[int, ...]  # of the piece's own blocks
    is_record: bool
    rows: int
    points: int
    holes: int  # more than before


def effect_of(setup: Setup, state: State, move: str) -> Effect:
    spawned = state.falling
    assert spawned, "the game is over"
    blocks = steer(state.field, spawned, move).blocks
    locked = painted(state.field, blocks)
    numbers = chains(locked)
    longest = max(blocks, key=lambda cell: numbers[cell])
    _after, lock = rules.play(setup, state, move)
    return Effect(
        colour=blocks[longest],
        chain=numbers[longest],
        numbers=tuple(numbers[cell] for cell in blocks),
        is_record=blocks[longest] in lock.raised,
        rows=len(lock.rows),
        points=lock.earned.total,
        holes=_holes(locked) - _holes(state.field),
    )


def _holes(field: Field) -> int:
    return sum("".join(column).lstrip(EMPTY).count(EMPTY) for column in zip(*field, strict=True))
