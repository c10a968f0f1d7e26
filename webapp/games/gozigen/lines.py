"""A line is a game so far as text: `L4 S0 4-8`, or `start` for no moves."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from webapp.games.gozigen.rules import Move, Position, apply_move, parse_move
from webapp.games.records import check_limits, in_move
from webapp.games.refusals import Illegal, Refusal

LONGEST_LINE = 200


def moves_in(line: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", line).upper())
    return words[1:] if words[:1] == ["START"] else words


def read_line(line: str) -> tuple[str, ...]:
    """Returns the line's moves, and refuses a line that cannot be played."""
    moves = moves_in(line)
    if len(moves) > LONGEST_LINE:
        raise Illegal("A game may have at most %(limit)s moves.", limit=LONGEST_LINE)
    position_after(moves)
    return tuple(moves)


def position_after(moves: Sequence[str]) -> Position:
    return positions_along(moves)[-1]


def positions_along(moves: Sequence[str]) -> list[Position]:
    """Returns the empty board, and then the position after each move."""
    check_limits(len(moves), "")
    positions = [Position()]
    for number, move in enumerate(moves, 1):
        try:
            positions.append(next_position(positions, parse_move(move)))
        except Refusal as cause:
            raise in_move(number, move, cause) from None
    return positions


def next_position(positions: Sequence[Position], move: Move) -> Position:
    """Plays a move in the last of the positions. The game is drawn if the result has come up twice before."""
    after = apply_move(unfinished(positions[-1]), move)
    return replace(after, drawn=True) if positions.count(after) >= 2 else after


def up_to_a_draw(moves: tuple[str, ...]) -> tuple[str, ...]:
    """Drops any moves after a draw. A match counts repetitions only from its own start, so it may have gone on."""
    positions = [Position()]
    for ply, move in enumerate(moves):
        if positions[-1].drawn:
            return moves[:ply]
        positions.append(next_position(positions, parse_move(move)))
    return moves


def unfinished(position: Position) -> Position:
    if position.winner is not None or position.drawn:
        raise Illegal("The game is over.")
    return position
