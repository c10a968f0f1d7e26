"""Threats, and how a game goes on when both sides play their best."""

from webapp.games.gozigen import table
from webapp.games.gozigen.rules import Move, Position, apply_move, legal_moves

DRAWN_LINE = 6  # plies to show of a game that would never end


def threats(position: Position, owner: int) -> tuple[int, ...]:
    """Returns the cells on which the owner could win at once, if it were their move."""
    turn = Position(position.stacks, owner)
    return tuple(sorted({move.target for move in legal_moves(turn) if apply_move(turn, move).winner == owner}))


def covers_opponent(position: Position, move: Move) -> bool:
    top = position.top(move.target)
    return top is not None and top.owner != position.mover


def best_move(position: Position) -> Move:
    return best_of(position, table.scores(position))


def best_of(position: Position, scores: dict[Move, int]) -> Move:
    """Among equal moves, this picks the one that is easiest to follow. So even a lost side tries to block."""
    dangers = threats(position, 1 - position.mover)

    def clarity(move: Move) -> tuple[float, bool, bool]:
        return table.merit(scores[move]), move.target in dangers, covers_opponent(position, move)

    return max(scores, key=clarity)


def best_line(position: Position) -> list[Move]:
    if position.winner is not None or position.drawn:
        return []
    line = []
    for _ply in range(abs(table.value(position)) or DRAWN_LINE):
        line.append(best_move(position))
        position = apply_move(position, line[-1])
    return line
