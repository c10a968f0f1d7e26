"""What the result says of a finished game or lesson, and where it leads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for
from flask_babel import format_decimal

from webapp.games.contract import Step
from webapp.games.ranking import Unranked
from webapp.games.thud_and_tile.lessons import IN_A_SET, ON_SCORING
from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.rules import Lock, State
from webapp.games.thud_and_tile.view import View
from webapp.matches.match import Ending
from webapp.web.games.thud_and_tile.lessons import lesson_text
from webapp.web.games.thud_and_tile.sums import RowSum, sum_of
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.view_models import words
from webapp.web.view_models.board import Board
from webapp.web.view_models.charts import Chart, rising_chart
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.summary import Summary


class Figure(NamedTuple):
    label: str
    value: int | str
    style: str = ""


class Shortcut(NamedTuple):
    """A shortcut is a button with its key printed on it."""

    button: Control | Link
    printed_key: str
    keys: str  # all that press it


@dataclass(frozen=True)
class GameOver:
    heading: str
    onward: list[Shortcut]
    comment: str | None = None  # on a lesson, which has no figures
    how_to_score: str | None = None  # for a player who has scored nothing
    figures: tuple[Figure, ...] = ()
    chart: Chart | None = None
    best_row: RowSum | None = None
    another_try: Shortcut | None = None  # in a race

    @property
    def best_row_label(self) -> str:
        assert self.best_row
        count, points = len(self.best_row.rows), format_decimal(self.best_row.total)
        return ngettext("Best row: +%(points)s", "Best rows at once: +%(points)s", count, points=points)


def game_over_of(board: Board) -> GameOver:
    view: View = board.view
    if not view.lesson:
        needs_help = bool(board.me) and not view.score.total
        lesson = [_lesson_on_scoring(board)] if needs_help else []
        onward = [*lesson, *_play_again(board), _title_screen(board, style=None if needs_help else "primary")]
        how_to_score = _("Only full rows score. Fill one from wall to wall, with no gaps.")
        heading = _("Time is up") if board.ending is Ending.BELL else "GAME OVER"
        steps = board.history or ()
        chart = rising_chart(_("The score after each move"), [step.state.score.total for step in steps])
        return GameOver(
            heading,
            onward,
            how_to_score=how_to_score if needs_help else None,
            figures=_figures(board),
            chart=chart,
            best_row=_best_row(steps),
            another_try=_another_try(board),
        )
    if not view.passed:
        advice = _("Drop the piece on the outline, with its colours the same way round.")
        if view.lesson > IN_A_SET:
            advice = f"{lesson_text(view.lesson).task} {advice}"
        return GameOver(_("Not quite"), _play_again(board, style="primary"), advice)
    return GameOver(_("Well done!"), [_after_lesson(board)], lesson_text(view.lesson).moral)


def _best_row(steps: Sequence[Step[State, Lock]]) -> RowSum | None:
    """Rows that one piece filled count together."""
    scored = [(step.event, step.state.max_chain) for step in steps if step.event and step.event.filled]
    return sum_of(*max(scored, key=lambda each: each[0].earned.total)) if scored else None


def _figures(summary: Summary) -> tuple[Figure, ...]:
    view: View = summary.view
    scores = [Figure(name.upper(), view.score[colour], style=colour) for colour, name in COLOURS.items()]
    chains = [Figure("MAX-CHAIN", view.max_chain[colour], style=colour) for colour in COLOURS]
    return (
        *scores,
        *chains,
        Figure(_("Pieces"), summary.ply),
        Figure(_("Rows"), view.rows),
        Figure(_("Time"), words.duration(summary.elapsed)),
        *_pace(summary),
    )


def _pace(summary: Summary) -> list[Figure]:
    """The clock starts with the first piece. An imported or copied game has pieces that took no time."""
    if not summary.elapsed or summary.unranked in (Unranked.IMPORTED, Unranked.COPY):
        return []
    pace = format_decimal((summary.ply - 1) * 1000 / summary.elapsed, "0.00")
    return [Figure(_("Pieces a second"), pace, style="wide")]


def _play_again(summary: Summary, style: str | None = None) -> list[Shortcut]:
    """Someone who only watches gets no button."""
    if not summary.me:
        return []
    restart = Control(_("Play again"), url_for("board.restart", slug=summary.slug), style=style)
    return [Shortcut(restart, "R", keys="r")]


def _another_try(summary: Summary) -> Shortcut:
    restart = Control(_("Try again"), url_for("board.restart", slug=summary.slug), id="try-again", style="primary")
    return Shortcut(restart, "R", keys="r")


def _lesson_on_scoring(summary: Summary) -> Shortcut:
    return Shortcut(new_game(summary.game, _("Learn to score"), primary=True, lesson=ON_SCORING), "T", keys="t")


def _title_screen(summary: Summary, style: str | None = "primary") -> Shortcut:
    link = Link(_("Title screen"), url_for("games.start_page", game=summary.game), style=style)
    return Shortcut(link, "Enter", keys="Enter q")


def _after_lesson(summary: Summary) -> Shortcut:
    following = summary.view.lesson + 1
    if summary.view.lesson % IN_A_SET == 0:
        return _title_screen(summary)
    start = new_game(summary.game, _("Next lesson"), primary=True, lesson=following)
    return Shortcut(start, "Enter", keys="Enter")
