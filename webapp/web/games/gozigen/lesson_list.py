"""The lessons, and which of them a player has done."""

from collections.abc import Container
from typing import NamedTuple

from webapp.games.contract import AnyGame, Viewpoint
from webapp.games.gozigen.lessons import LESSONS, Lesson
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.view import View, view_of
from webapp.web.games.gozigen import lesson_texts
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, new_game


class LessonCard(NamedTuple):
    heading: str
    view: View
    done: bool
    start: Control


def next_lesson(progress: Container[str]) -> Lesson | None:
    return next((lesson for lesson in LESSONS.values() if lesson.id not in progress), None)


def lesson_cards(game: AnyGame, progress: Container[str]) -> list[LessonCard]:
    def card(lesson: Lesson) -> LessonCard:
        done = lesson.id in progress
        label = _("Play again") if done else _("Play")
        start = new_game(game, label, primary=lesson == next_lesson(progress), lesson=lesson.id)
        return LessonCard(
            lesson_texts.heading(lesson), view_of(position_after(lesson.opening), Viewpoint()), done, start
        )

    return [card(lesson) for lesson in LESSONS.values()]
