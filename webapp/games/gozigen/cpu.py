"""The CPU. Each level is defined by how far it sees, and chooses at random among the moves left."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from webapp.games.gozigen import table
from webapp.games.gozigen.rules import Move, Position, apply_move, legal_moves


class _Level(NamedTuple):
    wins_within: int
    losses_within: tuple[int, ...]  # the first of these that can be avoided
    preference: Callable[[Position, Move], int]  # higher is better


def _places(position: Position, move: Move) -> int:
    return isinstance(move.source, str)


def _covers(position: Position, move: Move) -> int:
    return bool(position.stacks[move.target])


def _narrows(position: Position, move: Move) -> int:
    """A move scores higher if it leaves fewer replies that keep the opponent's win, or else the draw."""
    after = apply_move(position, move)
    if after.winner is not None or (best := table.value(after)) < 0:
        return 0
    return -sum(reply > 0 if best else reply == 0 for reply in table.scores(after).values())


_ANY_DEPTH = 99
_SEEING = {
    "intermediate": _Level(1, (2,), _places),
    "advanced": _Level(3, (4, 2), _covers),
    "pro": _Level(_ANY_DEPTH, tuple(range(_ANY_DEPTH, 0, -1)), _narrows),
}
LEVELS = ("beginner", *_SEEING)


def choose(position: Position, level: str, rng: Random) -> Move:
    if level == "beginner":
        return rng.choice(list(legal_moves(position)))
    sight = _SEEING[level]
    liked = {move: sight.preference(position, move) for move in _moves_left(table.scores(position), sight)}
    return rng.choice([move for move in liked if liked[move] == max(liked.values())])


def _moves_left(scores: dict[Move, int], level: _Level) -> list[Move]:
    if wins := [score for score in scores.values() if 0 < score <= level.wins_within]:
        return [move for move, score in scores.items() if score == min(wins)]
    for horizon in level.losses_within:
        if safe := [move for move, score in scores.items() if not -horizon <= score < 0]:
            return safe
    return list(scores)
