"""What Thud & Tile adds to the board partial."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.thud_and_tile.game import Mode
from webapp.games.thud_and_tile.lessons import IN_A_SET
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.view import View
from webapp.web.context import wants_partial
from webapp.web.games.thud_and_tile import names, preferences
from webapp.web.games.thud_and_tile.game_over import GameOver, game_over_of
from webapp.web.games.thud_and_tile.lessons import lesson_text
from webapp.web.games.thud_and_tile.speech import Speech, speech_of
from webapp.web.games.thud_and_tile.sums import RowSum, sum_of
from webapp.web.games.thud_and_tile.terminal import Terminal, terminal_of
from webapp.web.language import gettext as _
from webapp.web.view_models.board import Board

_HARD_DROP = "H"
_PAD_ICONS = {"L": "left", "R": "right", "D": "down", "A": "anticlockwise", "C": "clockwise", _HARD_DROP: "drop"}


class PadButton(NamedTuple):
    """Without JavaScript, a button sends the inputs so far and its own. They are a draft until the hard drop."""

    input: str
    label: str
    icon: str
    form: str  # the form's id, and the name of its field
    value: str


@dataclass(frozen=True)
class BoardParts:
    terminal: Terminal
    speech: Speech | None
    task: str | None  # of a lesson that is under way
    drop_key: str | None  # the player's key for a hard drop, which the tutorial names
    pad: list[PadButton]
    max_chain: str  # each colour's, for the script
    last_sum: RowSum | None
    keeps_last_sum: bool  # the one that the page has is still the last
    can_pause: bool
    game_over: GameOver | None

    @property
    def has_figures(self) -> bool:
        """A finished game's figures take the place of the last sum."""
        return bool(self.game_over and self.game_over.figures)


def parts_of(board: Board) -> BoardParts:
    view: View = board.view
    real_time = board.options.mode is Mode.REAL_TIME
    last_lock = board.events[-1] if board.fresh else None
    last_sum = _last_sum(board)
    # A script draws its own ghost, so this is for a page without one.
    foresees = board.playing and not (real_time or wants_partial()) and preferences.load().foresight != "never"
    return BoardParts(
        max_chain=" ".join(str(view.max_chain[colour]) for colour in COLOURS),
        last_sum=last_sum,
        keeps_last_sum=board.history is None and bool(board.me) and not last_sum,
        terminal=terminal_of(view, last_lock, board.revision, view.foresee() if foresees else None),
        speech=None if real_time else speech_of(view),
        task=_task(board) if view.lesson and not board.over else None,
        drop_key=_drop_key() if 0 < (view.lesson or 0) <= IN_A_SET else None,
        pad=_pad(view.draft) if board.playing and not board.changes_only else [],
        can_pause=board.playing and real_time and board.can_pause,
        game_over=game_over_of(board) if board.over else None,
    )


def _task(board: Board) -> str:
    return _("Now drop this piece on its outline.") if board.ply else lesson_text(board.view.lesson).task


def _drop_key() -> str:
    return names.key(preferences.load().keys[_HARD_DROP][0])


def _last_sum(board: Board) -> RowSum | None:
    if board.history is None:
        return next((sum_of(lock, board.view.max_chain) for lock in board.events if lock.filled), None)
    scored = (step for step in reversed(board.history) if step.event and step.event.filled)
    return next((sum_of(step.event, step.state.max_chain) for step in scored if step.event), None)


def _pad(draft: str) -> list[PadButton]:
    labels = names.actions()
    return [
        PadButton(input, labels[input], icon, form="move" if input == _HARD_DROP else "draft", value=draft + input)
        for input, icon in _PAD_ICONS.items()
    ]
