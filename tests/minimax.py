"""Plain minimax, a few plies deep, which knows nothing of the table."""

from webapp.games.gozigen.rules import Move, Position, apply_move, legal_moves


def scores_within(position: Position, plies: int) -> dict[Move, int]:
    """Each move's plies to a win, minus plies to a loss, or 0 if neither is forced so soon."""
    return {move: _score(apply_move(position, move), plies) for move in legal_moves(position)}


def _score(after: Position, plies: int) -> int:
    if (winner := after.winner) is not None:
        return -1 if winner == after.mover else 1
    if plies == 1:
        return 0
    replies = scores_within(after, plies - 1).values()
    if wins := [score for score in replies if score > 0]:
        return -min(wins) - 1
    return 0 if 0 in replies else 1 - min(replies)
