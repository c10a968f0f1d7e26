"""Hints and reviews, from the table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from webapp.games.gozigen import table
from webapp.games.gozigen.best_play import best_of
from webapp.games.gozigen.lessons import Lesson
from webapp.games.gozigen.reasons import Reason, Why, fault, merits
from webapp.games.gozigen.rules import SIDES, Move, Position, apply_move, legal_moves, parse_move
from webapp.games.parts import Grade, Hint, Remark, Review


@dataclass(frozen=True)
class ReasonedRemark(Remark):
    reasons: tuple[Reason, ...] = ()  # never empty: what the move achieves, or what is wrong with it
    better_reasons: tuple[Reason, ...] = ()
    only_passes: bool = False  # it is not a best move, but it meets its lesson's goal


def scores_given(position: Position, repeated: Collection[Position]) -> dict[Move, int]:
    """Scores each move, given that reaching a `repeated` position once more draws. It looks two plies ahead."""
    scores = table.scores(position)
    for move in scores if repeated else ():
        after = apply_move(position, move)
        is_slow_win = scores[move] > 1
        loser_can_draw = is_slow_win and any(apply_move(after, reply) in repeated for reply in legal_moves(after))
        if after in repeated or loser_can_draw:
            scores[move] = 0
    return scores


def hint(position: Position, repeated: Collection[Position] = ()) -> Hint:
    scores = scores_given(position, repeated)
    move = best_of(position, scores)
    return Hint(str(move), scores[move])


def review(positions: Sequence[Position], moves: Sequence[str], lesson: Lesson | None = None) -> Review:
    """The review's values are from Player 1's side."""
    played = zip(pairwise(positions), moves, strict=True)
    remarks = [remark(before, after, move, lesson) for (before, after), move in played]
    return Review([for_player_1(position) for position in positions], remarks)


def for_player_1(position: Position) -> int:
    if (winner := position.winner) is not None:
        return -1 if winner else 1
    return 0 if position.drawn else table.value(position) * (-1 if position.mover else 1)


def remark(before: Position, after: Position, move: str, lesson: Lesson | None = None) -> ReasonedRemark:
    played = 0 if after.drawn else table.score(after)
    best = _hint_given(before, move, played).value if after.drawn else table.value(before)
    repeats = (Reason(SIDES[before.mover], Why.REPEATS),) if after.drawn else ()
    if table.merit(played) >= table.merit(best):
        return ReasonedRemark(move, Grade.BEST, reasons=repeats or merits(before, parse_move(move)))
    if lesson and lesson.accepts(before, after):
        return ReasonedRemark(move, Grade.BEST, reasons=merits(before, parse_move(move)), only_passes=True)
    is_slower = played * best > 0
    better = _hint_given(before, move, played).move
    return ReasonedRemark(
        move,
        Grade.SLOWER if is_slower else Grade.BLUNDER,
        better,
        cost=abs(played) - abs(best) if is_slower else 0,  # positive for a slower win, negative for a quicker loss
        reasons=repeats or (fault(before, parse_move(move)),),
        better_reasons=merits(before, parse_move(better)),
    )


def _hint_given(position: Position, move: str, value: int) -> Hint:
    """Returns the best move, given what one move was really worth. The table knows nothing of repetition."""
    scores = table.scores(position) | {parse_move(move): value}
    best = best_of(position, scores)
    return Hint(str(best), scores[best])
