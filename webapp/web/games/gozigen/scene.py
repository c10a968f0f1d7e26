"""What Gozigen adds to the board partial."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.contract import DRAW
from webapp.games.gozigen.game import Moved
from webapp.games.gozigen.lessons import Goal
from webapp.games.gozigen.reasons import Why
from webapp.games.gozigen.view import View, VisiblePiece
from webapp.store.models import Status
from webapp.web.games.gozigen import explanations, lessons, names
from webapp.web.games.gozigen.arena import Arena, arena_of, finish_of
from webapp.web.games.gozigen.why import why_link
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.view_models.board import Board
from webapp.web.view_models.controls import Control, Link, new_game

_WIN_AT_ONCE = (Why.MISSES_WIN, Why.IGNORES_THREAT, Why.OPENS_LINE, Why.LOSES_TO_COVER)


class SeatLabel(NamedTuple):
    piece: VisiblePiece  # in its colour and pattern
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
    prompt: str | None  # before the first move, and each of a lesson's
    explanation: str | None  # of a puzzle's or a lesson's result
    themes: str | None  # of a puzzle that has been solved
    finale: str | None  # "won", "lost" or "drawn", for its sound
    why_hint: Link | None
    onward: Sequence[Control | Link]  # once the match is over


def scene_of(board: Board) -> Scene:
    return Scene(
        seats=_seats(board),
        arena=_arena(board),
        before_reply=_before_reply(board) if board.before_reply else None,
        announcements=[_announcement(board, moved) for moved in _still_visible(board.events)],
        prompt=_prompt(board),
        explanation=_explanation(board) if board.over else None,
        themes=_themes(board),
        finale=_finale(board) if board.over else None,
        why_hint=why_link(board.slug, board.ply) if board.hint else None,
        onward=_onward(board) if board.over else (),
    )


def _seats(board: Board) -> list[SeatLabel]:
    labels = []
    for side, seat in board.seats.items():
        you = _("you") if side == board.own_side else None
        labels.append(SeatLabel(VisiblePiece(side, "L"), names.player(side), "CPU" if seat.cpu else you))
    return labels


def _arena(board: Board) -> Arena:
    last = board.events[-1] if board.events else None
    return arena_of(
        board.view,
        last if board.fresh else None,
        board.revision,
        last=last,
        playable=True,
        banner=_banner(board),
        own_side=board.own_side,
        finished=finish_of(board) if board.over else None,
    )


def _banner(board: Board) -> str | None:
    if board.online_view and (board.me or board.status is Status.WAITING):
        return board.online_view.headline
    return None


def _before_reply(board: Board) -> Arena:
    answered = board.events[0] if len(board.events) > 1 else None  # None if the CPU started
    key, thinking = f"before-{board.revision}", _("The CPU is thinking…")
    return arena_of(board.before_reply, answered, key, banner=thinking, own_side=board.own_side)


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
    view: View = board.view
    if view.lesson and view.lesson_ply is not None:
        return lessons.text_of(view.lesson).tasks[view.lesson_ply // 2]
    if view.puzzle and view.puzzle.moves == 1:
        return None if board.over else _("Make three in a row with one move. Covered pieces are shown in the corners.")
    if not board.ply and (puzzle := view.puzzle):
        moves = words.moves(puzzle.moves)
        return _("Find the one move that wins in %(moves)s. Covered pieces are shown in the corners.", moves=moves)
    is_first_turn = board.ply == 0 or (board.ply == 1 and board.before_reply is not None)
    if not (is_first_turn and board.playing):
        return None
    return _("Pick a piece, then a cell. A big piece can cover a smaller one.")


def _explanation(board: Board) -> str | None:
    view: View = board.view
    if view.missed_score is not None:
        return _miss(board.events[-1], view.missed_score, view)
    if view.lesson and view.passed:
        return lessons.text_of(view.lesson).moral
    if view.puzzle and view.won_by_uncovering:
        return board.presenter.how_it_ended(board)
    return None


def _miss(moved: Moved, score: int, view: View) -> str:
    why = explanations.sentence(moved.fault) if moved.fault else ""  # an earlier release did not store it
    says_who_wins = moved.fault is not None and moved.fault.why in _WIN_AT_ONCE
    return why if view.winner or says_who_wins else f"{why} {names.standing_for(moved.side, score)}"


def _themes(board: Board) -> str | None:
    if not (board.view.puzzle and board.winner == "P1"):
        return None
    return _("Theme: %(themes)s", themes=" · ".join(map(names.puzzle_set, board.view.puzzle.themes)))


def _finale(board: Board) -> str:
    if board.winner is None or board.winner == DRAW:
        return "drawn"
    return "lost" if board.me and not board.seats[board.winner].own else "won"


def _onward(board: Board) -> list[Control | Link]:
    view: View = board.view
    if view.passed:
        return _after_lesson(board)
    if view.puzzle and board.winner == "P1" and (following := _next_puzzle(board)):
        return [following]
    label = _("Try again") if view.missed else _("Play again") if view.puzzle else names.NEW_GAME
    id = "another-game" if label == names.NEW_GAME else None
    again = Control(label, url_for("board.restart", slug=board.slug), id=id, style="primary")
    buttons: list[Control | Link] = [again] if board.me else []
    if view.missed:
        buttons.append(why_link(board.slug, board.ply - 1))
    if view.missed and board.options.among:
        buttons.append(_next_among(board, _("Skip it"), style=None))
    return buttons


def _after_lesson(board: Board) -> list[Control | Link]:
    lesson = board.view.lesson
    if lesson.next:
        onward: Control | Link = new_game(board.game, _("Next lesson"), primary=True, lesson=lesson.next.id)
    else:
        onward = Link(_("On to the puzzles"), url_for("gozigen.puzzles"), style="primary")
    win_is_yet_to_come = lesson.goal is Goal.BEST_MOVE and not board.view.winner
    return [onward, why_link(board.slug, board.ply - 1)] if win_is_yet_to_come else [onward]


def _next_puzzle(board: Board) -> Control | None:
    if board.options.among:
        return _next_among(board, _("Next puzzle"), style="primary")
    following = board.view.puzzle.next
    return new_game(board.game, _("Next puzzle"), primary=True, puzzle=following.id) if following else None


def _next_among(board: Board, label: str, style: str | None) -> Control:
    fields = {"among": board.options.among, "after": board.view.puzzle.number}
    return Control(label, url_for("gozigen.next_puzzle"), style=style, fields=fields)
