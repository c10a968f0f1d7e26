"""Hints and reviews, from the table."""

from collections.abc import Sequence
from itertools import pairwise

from webapp.games.gozigen import table
from webapp.games.gozigen.rules import Position
from webapp.games.parts import Grade, Hint, Remark, Review


def hint(position: Position) -> Hint:
    move, score = max(table.scores(position).items(), key=lambda scored: table.merit(scored[1]))
    return Hint(str(move), score)


def review(positions: Sequence[Position], moves: Sequence[str]) -> Review:
    """The values are for Player 1."""
    remarks = [_remark(before, after, move) for (before, after), move in zip(pairwise(positions), moves, strict=True)]
    return Review([_for_player_1(position) for position in positions], remarks)


def _for_player_1(position: Position) -> int:
    if (winner := position.winner) is not None:
        return -1 if winner else 1
    return 0 if position.drawn else table.value(position) * (-1 if position.mover else 1)


def _remark(before: Position, after: Position, move: str) -> Remark:
    best, played = table.value(before), 0 if after.drawn else table.score(after)
    if table.merit(played) >= table.merit(best):
        return Remark(move, Grade.BEST)
    if played * best > 0:
        # Positive for a slower win, negative for a quicker loss.
        return Remark(move, Grade.SLOWER, hint(before).move, abs(played) - abs(best))
    return Remark(move, Grade.BLUNDER, hint(before).move)
