"""A line is a game so far as text: `L4 S0 4-8`, or `start` for no moves."""

import re
import unicodedata
from collections.abc import Sequence

from webapp.games.gozigen.rules import Position, apply_move, parse_move
from webapp.games.records import check_limits, in_move
from webapp.games.refusals import Illegal, Refusal

LONGEST_LINE = 200


def moves_in(line: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", line).upper())
    return words[1:] if words[:1] == ["START"] else words


def read_line(line: str) -> tuple[str, ...]:
    """Its moves, if they can all be played."""
    moves = moves_in(line)
    if len(moves) > LONGEST_LINE:
        raise Illegal("A game may have at most %(limit)s moves.", limit=LONGEST_LINE)
    position_after(moves)
    return tuple(moves)


def position_after(moves: Sequence[str]) -> Position:
    check_limits(len(moves), "")
    position = Position()
    for number, move in enumerate(moves, 1):
        try:
            position = apply_move(unfinished(position), parse_move(move))
        except Refusal as cause:
            raise in_move(number, move, cause) from None
    return position


def unfinished(position: Position) -> Position:
    if position.winner is not None or position.drawn:
        raise Illegal("The game is over.")
    return position
