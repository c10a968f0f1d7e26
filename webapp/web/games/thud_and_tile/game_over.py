"""What the result dialog says of a finished game or lesson, and where it leads."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.thud_and_tile.pieces import COLOURS
from webapp.games.thud_and_tile.tutorial import LESSONS
from webapp.games.thud_and_tile.view import View
from webapp.matches.match import Ending
from webapp.web.games.thud_and_tile.lessons import lesson_text
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.summary import Summary


class Figure(NamedTuple):
    label: str
    value: int | str
    style: str = ""


class Shortcut(NamedTuple):
    """A button with its key printed on it."""

    button: Control | Link
    printed_key: str
    keys: str  # all that press it


@dataclass(frozen=True)
class GameOver:
    heading: str
    onward: list[Shortcut]
    comment: str | None = None  # on a lesson, which has no figures
    figures: tuple[Figure, ...] = ()


def game_over_of(summary: Summary) -> GameOver:
    view: View = summary.view
    if not view.lesson:
        onward = [*_play_again(summary), _title_screen(summary)]
        heading = _("Time is up") if summary.ending is Ending.BELL else "GAME OVER"
        return GameOver(heading, onward, figures=_figures(summary))
    if not view.passed:
        advice = _("Drop the piece on the outline, with its colours the same way round.")
        return GameOver(_("Not quite"), _play_again(summary, style="primary"), advice)
    return GameOver(_("Well done!"), [_after_lesson(summary)], lesson_text(view.lesson).moral)


def _figures(summary: Summary) -> tuple[Figure, ...]:
    view: View = summary.view
    scores = [Figure(name.upper(), view.score[colour], style=colour) for colour, name in COLOURS.items()]
    return (
        *scores,
        Figure(_("Pieces"), summary.ply),
        Figure(_("Rows"), view.rows),
        Figure(_("Time"), words.duration(summary.elapsed)),
    )


def _play_again(summary: Summary, style: str | None = None) -> list[Shortcut]:
    """Nothing, for someone who only watches."""
    if not summary.me:
        return []
    restart = Control(_("Play again"), url_for("board.restart", slug=summary.slug), style=style)
    return [Shortcut(restart, "R", keys="r")]


def _title_screen(summary: Summary) -> Shortcut:
    link = Link(_("Title screen"), url_for("games.start_page", game=summary.game), style="primary")
    return Shortcut(link, "Enter", keys="Enter q")


def _after_lesson(summary: Summary) -> Shortcut:
    following = summary.view.lesson + 1
    if following not in LESSONS:
        return _title_screen(summary)
    start = new_game(summary.game, _("Next lesson"), primary=True, lesson=following)
    return Shortcut(start, "Enter", keys="Enter")
