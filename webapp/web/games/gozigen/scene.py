"""What Gozigen adds to the board partial."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.contract import DRAW
from webapp.games.gozigen.game import Moved
from webapp.games.gozigen.view import View
from webapp.store.models import Status
from webapp.web.games.gozigen import names
from webapp.web.games.gozigen.arena import Arena, arena_of
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.view_models.board import Board
from webapp.web.view_models.controls import Control, new_game


class SeatLabel(NamedTuple):
    side: str
    name: str
    note: str | None  # who sits there


class Announcement(NamedTuple):
    move: str
    uncovered: str | None  # for those who cannot see what the piece left behind


@dataclass(frozen=True)
class Scene:
    seats: Sequence[SeatLabel]
    arena: Arena
    before_reply: Arena | None  # shown while the CPU seems to think
    announcements: Sequence[Announcement]
    prompt: str | None  # before the first move
    explanation: str | None  # of a result that may surprise
    onward: Control | None  # once the match is over


def scene_of(board: Board) -> Scene:
    animated = board.events[-1] if board.fresh else None
    return Scene(
        seats=_seats(board),
        arena=arena_of(board.view, animated, board.revision, playable=True, banner=_banner(board)),
        before_reply=_before_reply(board) if board.before_reply else None,
        announcements=[_announcement(board, moved) for moved in _still_visible(board.events)],
        prompt=None if board.ply else _prompt(board),
        explanation=_explanation(board) if board.over else None,
        onward=_onward(board) if board.over else None,
    )


def _seats(board: Board) -> list[SeatLabel]:
    holds_both = all(seat.own for seat in board.seats.values())
    labels = []
    for side, seat in board.seats.items():
        you = _("you") if seat.own and not holds_both else None
        labels.append(SeatLabel(side, names.player(side), "CPU" if seat.cpu else you))
    return labels


def _banner(board: Board) -> str | None:
    if board.over:
        return board.verdict
    if board.online_view and (board.me or board.status is Status.WAITING):
        return board.online_view.headline
    return None


def _before_reply(board: Board) -> Arena:
    answered = board.events[0] if len(board.events) > 1 else None  # None if the CPU started
    return arena_of(board.before_reply, answered, f"before-{board.revision}", banner=_("The CPU is thinking…"))


def _still_visible(events: Sequence[Moved]) -> list[Moved]:
    """A piece that the CPU has just covered is not named again."""
    if not events:
        return []
    *earlier, last = events
    return [*(moved for moved in earlier if moved.target != last.target), last]


def _announcement(board: Board, moved: Moved) -> Announcement:
    view: View = board.view
    uncovered = None
    if moved.source is not None and (stack := view.stacks[moved.source]):
        uncovered = names.contents(moved.source, stack)
    return Announcement(board.presenter.announce(moved), uncovered)


def _prompt(board: Board) -> str | None:
    if puzzle := board.view.puzzle:
        moves = words.moves(puzzle.moves)
        return _("Find the one move that wins in %(moves)s. Covered pieces are shown in the corners.", moves=moves)
    return _("Pick a piece from your reserve, then a cell.") if board.playing else None


def _explanation(board: Board) -> str | None:
    winner = board.view.winner
    last_mover = board.events[-1].side if board.events else None
    if winner and last_mover and winner != last_mover:
        return _("%(player)s lifted a piece and uncovered the other side's line.", player=names.player(last_mover))
    if board.winner == DRAW and not board.ending:
        return _("The same position came up three times.")
    return None


def _onward(board: Board) -> Control | None:
    puzzle = board.view.puzzle
    if puzzle and puzzle.next and board.winner == "P1":
        return new_game(board.game, _("Next puzzle"), primary=True, puzzle=puzzle.next.id)
    if not board.me:
        return None
    label = _("Play again") if puzzle else names.NEW_GAME
    return Control(label, url_for("board.restart", slug=board.slug), style="primary")
