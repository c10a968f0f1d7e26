"""The CPU. Each level is defined by how far it sees, and chooses at random among the moves left."""

from random import Random

from webapp.games.gozigen.lookahead import scores_within
from webapp.games.gozigen.rules import Move, Position, legal_moves

LEVELS = ("beginner", "intermediate")


def choose(position: Position, level: str, rng: Random) -> Move:
    if level == "beginner":
        return rng.choice(list(legal_moves(position)))
    scores = scores_within(position, 2)
    moves = [m for m in scores if scores[m] == 1] or [m for m in scores if scores[m] == 0] or list(scores)
    return rng.choice([move for move in moves if isinstance(move.source, str)] or moves)
