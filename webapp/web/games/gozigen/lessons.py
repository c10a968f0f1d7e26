"""What each lesson says, and the list of those that a player has done."""

from collections.abc import Container
from typing import NamedTuple

from webapp.games.contract import AnyGame, Viewpoint
from webapp.games.gozigen.lessons import LESSONS, Lesson
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.view import View, view_of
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
        return LessonCard(heading(lesson), view_of(position_after(lesson.opening), Viewpoint()), done, start)

    return [card(lesson) for lesson in LESSONS.values()]


class LessonText(NamedTuple):
    title: str
    tasks: tuple[str, ...]  # one for each of the learner's moves
    moral: str


def heading(lesson: Lesson) -> str:
    return _("Lesson %(number)s: %(title)s", number=lesson.number, title=text_of(lesson).title)


def text_of(lesson: Lesson) -> LessonText:
    return _texts()[lesson.number - 1]


def _texts() -> list[LessonText]:
    return [
        LessonText(
            _("Three in a row"),
            (_("You are Player 1, in blue. Pick a piece from your reserve, then the cell that makes three in a row."),),
            _("Three in a row wins: across, down or diagonally. The sizes do not have to match."),
        ),
        LessonText(
            _("Covering"),
            (_("A green piece is in your way. A bigger piece can go on top of it. Make three in a row."),),
            _("A piece can cover any smaller one, and only the top piece counts. Nothing covers a large piece."),
        ),
        LessonText(
            _("Moving"),
            (_("Both your large pieces are on the board, but they can move. Move one to make three in a row."),),
            _("Instead of placing a new piece, you can move one of yours to any cell where it fits."),
        ),
        LessonText(
            _("The danger of uncovering"),
            (_("Two large pieces can reach B1. A cell's corner shows what is underneath. Win with the safe one."),),
            _("If you uncover your opponent's line, you lose, even if you make a line of your own."),
        ),
        LessonText(
            _("Remembering what is covered"),
            (
                _("Remember what is under your two large pieces: it will be hidden. Then put a medium piece on C1."),
                _("One large piece hides a friend, and the other hides danger. Move the right one to win."),
            ),
            _("In a real game, covered pieces are hidden. Remember them, and your own can finish a line for you."),
        ),
        LessonText(
            _("Blocking"),
            (_("Player 2 is about to make three in a row. Block it, but watch out: they may cover your piece."),),
            _("Before each move, look for your opponent's threats. The safest block is a large piece."),
        ),
        LessonText(
            _("The fork"),
            (
                _("Find the move that makes two threats at once. Use a piece that cannot be covered."),
                _("Player 2 could block only one of them. Finish the other line."),
            ),
            _("Two threats at once are called a fork. Your opponent gets only one move, so cannot stop both."),
        ),
        LessonText(
            _("Why a medium opening loses"),
            (_("Now you are Player 2, in green. Player 1 began with a medium piece. Take the centre from them."),),
            _(
                "Player 1 has lost the centre, and one of their two medium pieces is stuck under yours. With "
                "perfect play you now win. So begin with a large piece, or a small one that you can spare."
            ),
        ),
    ]
