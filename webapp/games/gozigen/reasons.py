"""Why a move is good or bad, worked out from the position."""

from enum import StrEnum
from functools import partial

import msgspec

from webapp.games.gozigen import table
from webapp.games.gozigen.best_play import best_move, covers_opponent, threats
from webapp.games.gozigen.rules import CELLS, SIDES, SIZES, Move, Position, apply_move


class Why(StrEnum):
    # What a move achieves
    WINS_NOW = "wins-now"
    BLOCKS = "blocks"
    TWO_THREATS = "two-threats"
    THREATENS = "threatens"
    PINS = "pins"  # lifting one of their pieces would now uncover the mover's line
    COVERS = "covers"
    SECURES = "secures"  # a cell, with a large piece
    PREPARES = "prepares"
    HOLDS = "holds"  # the draw
    DELAYS = "delays"  # the loss
    REPEATS = "repeats"
    # What is wrong with one
    UNCOVERS_LINE = "uncovers-line"
    MISSES_WIN = "misses-win"
    IGNORES_THREAT = "ignores-threat"
    OPENS_LINE = "opens-line"
    LOSES_TO_COVER = "loses-to-cover"
    ALLOWS_TWO_THREATS = "allows-two-threats"
    LETS_COVER = "lets-cover"
    LETS_BLOCK = "lets-block"
    ALLOWS_THREAT = "allows-threat"
    GIVES_TIME = "gives-time"


class Reason(msgspec.Struct, frozen=True):
    side: str  # that makes the move
    why: Why
    cells: tuple[int, ...] = ()  # that it speaks of
    reply: str = ""  # that shows a fault up


def merits(position: Position, move: Move, *, revealed: bool = True) -> tuple[Reason, ...]:
    """Lists what a best move achieves, the most telling first. Only if `revealed` may it name a covered piece."""
    mover, other = position.mover, 1 - position.mover
    after = apply_move(position, move)
    reason = partial(Reason, SIDES[mover])
    if after.winner == mover:
        return (reason(Why.WINS_NOW),)
    if after.winner == other:
        return (reason(Why.DELAYS),)
    found = []
    if (dangers := threats(position, other)) and not threats(after, other):
        found.append(reason(Why.BLOCKS, dangers))
    if own := threats(after, mover):
        found.append(reason(Why.TWO_THREATS if len(own) > 1 else Why.THREATENS, own))
    if revealed and (pinned := _pinned(after, other) - _pinned(position, other)):
        found.append(reason(Why.PINS, (min(pinned),)))
    if covers_opponent(position, move):
        found.append(reason(Why.COVERS, (move.target,)))
    return tuple(found) or (_quiet_merit(move, after),)


def _pinned(position: Position, owner: int) -> set[int]:
    """Finds the cells where one of the owner's pieces is all that hides the other side's line."""

    def lifted(cell: int) -> Position:
        return Position(tuple(stack[:-1] if each == cell else stack for each, stack in enumerate(position.stacks)))

    return {
        cell for cell in CELLS if (top := position.top(cell)) and top.owner == owner and lifted(cell).lines(1 - owner)
    }


def _quiet_merit(move: Move, after: Position) -> Reason:
    reason = partial(Reason, SIDES[1 - after.mover])
    score = table.score(after)
    if score < 0:
        return reason(Why.DELAYS)
    if SIZES[after.stacks[move.target][-1].size] == "L":
        return reason(Why.SECURES, (move.target,))
    return reason(Why.PREPARES if score else Why.HOLDS)


def fault(position: Position, move: Move) -> Reason:
    """Says what is wrong with a move that is not a best one."""
    mover, other = position.mover, 1 - position.mover
    after = apply_move(position, move)
    if after.winner == other:
        return Reason(SIDES[mover], Why.UNCOVERS_LINE, (int(move.source),))
    if wins := threats(position, mover):
        return Reason(SIDES[mover], Why.MISSES_WIN, wins[:1])
    reply = best_move(after)
    why, cells = _shown_up_by(reply, position, move)
    return Reason(SIDES[mover], why, cells, str(reply))


def _shown_up_by(reply: Move, position: Position, move: Move) -> tuple[Why, tuple[int, ...]]:
    mover, other = position.mover, 1 - position.mover
    after = apply_move(position, move)
    answered = apply_move(after, reply)
    if answered.winner == other:
        if reply.target == move.target:
            return Why.LOSES_TO_COVER, (reply.target,)
        return Why.IGNORES_THREAT if reply.target in threats(position, other) else Why.OPENS_LINE, (reply.target,)
    theirs = threats(answered, other)
    if len(theirs) > 1 and table.score(after) < 0:
        return Why.ALLOWS_TWO_THREATS, theirs
    if covers_opponent(after, reply):
        return Why.LETS_COVER, (reply.target,)
    if own := threats(after, mover):
        return Why.LETS_BLOCK, own
    return (Why.ALLOWS_THREAT, theirs) if theirs else (Why.GIVES_TIME, ())
