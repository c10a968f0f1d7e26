"""What the shared pages say of Thud & Tile."""

from collections.abc import Sequence

import msgspec
from flask import render_template, url_for
from flask_babel import format_decimal
from markupsafe import Markup

from webapp.contests import daily
from webapp.games.parts import Hint
from webapp.games.ranking import Score, Unranked
from webapp.games.thud_and_tile.game import Mode, ModeLeaderboard, Options, RaceOptions, ThudAndTile
from webapp.games.thud_and_tile.lessons import LESSONS, ON_SCORING, lesson_id
from webapp.games.thud_and_tile.rules import ByColour, Lock, Setup
from webapp.games.thud_and_tile.steering import TABLES
from webapp.games.thud_and_tile.view import View
from webapp.kinds.challenge import Challenge
from webapp.web.games.thud_and_tile import how_to_play, lessons, names, preferences, sums, views
from webapp.web.games.thud_and_tile.board import BoardParts, parts_of
from webapp.web.language import gettext as _
from webapp.web.language import ngettext
from webapp.web.presenter import Presenter, Progress, TaskSet
from webapp.web.view_models.board import Board
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.summary import Summary


class ThudAndTilePresenter(Presenter):
    reads_history = True
    blueprint = views.pages
    mode_without_script = Mode.STEP_BY_STEP  # since nothing would fall

    def tagline(self) -> str:
        return _("Falling blocks in three colours. Chain them, fill a row, and thud.")

    def describe(self, summary: Summary) -> str:
        if lesson := summary.view.lesson:
            return lessons.heading(lesson)
        if summary.unranked is Unranked.IMPORTED:
            return _("Imported game")  # a record does not say in which mode it was played
        return names.mode(summary.options.mode)

    def announce(self, event: Lock) -> str:
        only_spoken: str = Markup('<span class="spoken">%s</span>') % _("Piece locked.")
        sentences = _scoring(event) if event.filled else [only_spoken]
        if event.raised:
            sentences.append(_("New MAX-CHAIN!"))
        if event.erased:
            sentences.append(ngettext("%(num)s Solid row erased.", "%(num)s Solid rows erased.", event.erased))
        return Markup(" ").join(sentences)

    def verdict(self, summary: Summary) -> str:
        return f"TOTAL SCORE {format_decimal(summary.view.score.total)}"

    def sample(self) -> tuple[Setup, Sequence[str]]:
        rows = ("y........c", "ym..c...mc", "cmmycc.ymm", "ccyymc.yyc", "mcy.mmcmyc", "#" * 10)
        return Setup(("Tcmyc", "Lymcy"), field=rows, max_chain=ByColour(3, 3, 3)), ()

    def home_buttons(self, progress: Progress) -> Sequence[Control | Link]:
        play = Link(_("Play"), url_for("games.start_page", game=self.game), style="primary")
        if lessons.passed(progress):
            return [play, _lessons_link()]
        return [play, new_game(self.game, _("Tutorial"), lesson=1)]

    def next_step(self, progress: Progress) -> str:
        bests = self._bests(progress).values()
        if any(bests):
            return _("beat your best of %(score)s", score=format_decimal(max(bests)))
        if ON_SCORING in lessons.passed(progress):
            return _("fill a row in a real game")
        return _("learn to score, in the tutorial") if bests else _("the tutorial, or a first game")

    def tabs(self) -> Sequence[Link]:
        return [_lessons_link(), Link(_("Settings"), url_for("thud_and_tile.settings"))]

    def links(self, summary: Summary) -> Sequence[Link]:
        return [
            *([_lessons_link("bulb")] if summary.view.lesson else []),
            Link(_("Settings"), url_for("thud_and_tile.settings", next=summary.url), "sliders"),
            Link(_("Title screen"), url_for("games.start_page", game=self.game), "grid"),
        ]

    def head(self) -> Markup:
        chosen = msgspec.to_builtins(preferences.load())
        return Markup(render_template("thud-and-tile/head.html", steering_tables=TABLES, preferences=chosen))

    def board_parts(self, board: Board) -> BoardParts:
        return parts_of(board)

    def how_to_play(self) -> list[how_to_play.Section]:
        return how_to_play.sections()

    def own_keys(self) -> dict[str, list[str]]:
        return how_to_play.own_keys()

    def shows_patterns(self) -> bool:
        return preferences.load().patterns

    def lessons_passed(self, progress: Progress) -> tuple[int, int]:
        """Returns how many lessons the player has passed, and how many there are."""
        return len(lessons.passed(progress)), len(LESSONS)

    def own_bests(self, progress: Progress) -> dict[str, str]:
        return {title: self.result(Score(best)) for title, best in self._bests(progress).items() if best}

    def _bests(self, progress: Progress) -> dict[str, int]:
        """Returns the player's best score on each leaderboard, in any daily and in any dare, under their titles."""
        played = [each for each in ThudAndTile.ranking.leaderboards() if each.id in progress]
        bests = {self.leaderboard_title(each): progress[each.id] for each in played}
        if dailies := [score for id, score in progress.items() if daily.label_of(id)]:
            bests[_("Daily")] = max(dailies)
        if Challenge.name in progress:
            bests[_("A friend's dare")] = progress[Challenge.name]
        return bests

    def advise(self, hint: Hint, view: View) -> str:
        advice = _("The outline passes the lesson.") if view.lesson else _("The bot would take the outline.")
        return " ".join([advice, self.effect(view)])

    def effect(self, view: View) -> str:
        return names.effect(view.effect) if view.effect else ""

    def move_name(self, move: str, view: View) -> str:
        return view.falling.piece[0] if view.falling else move

    def mode_labels(self) -> dict[Mode, str]:
        return {mode: names.mode(mode) for mode in Mode}

    def leaderboard_title(self, leaderboard: ModeLeaderboard) -> str:
        return f"{names.mode(leaderboard.mode)} · EraseLine {names.switch(leaderboard.erase_line)}"

    def play_for(self, leaderboard: ModeLeaderboard) -> Control:
        erase_line = "on" if leaderboard.erase_line else "off"
        return new_game(self.game, _("Play"), primary=True, mode=leaderboard.mode, erase_line=erase_line)

    def result(self, score: Score) -> str:
        return str(format_decimal(score.value))

    def share_line(self, summary: Summary) -> str:
        chains: ByColour = summary.view.max_chain
        return f"{self.verdict(summary)} · MAX-CHAIN 🟦{chains.cyan} 🟪{chains.magenta} 🟨{chains.yellow}"

    def race_goal(self) -> str:
        return _("Everyone gets the same pieces. The highest TOTAL SCORE wins.")

    def race_score(self, points: int) -> str:
        return self.result(Score(points))

    def duel_goal(self) -> str:
        return _("You both get the same pieces. The higher TOTAL SCORE after three minutes wins.")

    def duel_terms(self, options: RaceOptions) -> str:
        return self.leaderboard_title(ModeLeaderboard(options.mode, options.erase_line))

    def handicap(self, amount: int) -> str:
        return ngettext("%(num)s grey row at the start", "%(num)s grey rows at the start", amount)

    def task_sets(self) -> Sequence[TaskSet]:
        return [TaskSet(_("Lessons"), [lesson_id(number) for number in LESSONS])]

    def task_title(self, view: View) -> str:
        return lessons.heading(view.lesson)

    def contest_note(self, options: Options) -> str | None:
        return names.mode(options.mode) if options.mode is Mode.STEP_BY_STEP else None


def _lessons_link(icon: str | None = None) -> Link:
    return Link(_("Lessons"), url_for("thud_and_tile.list_lessons"), icon)


def _scoring(lock: Lock) -> list[str]:
    earned = lock.earned
    total = ngettext("%(num)s row: +%(points)s.", "%(num)s rows: +%(points)s.", len(lock.rows), points=earned.total)
    if not earned.total:
        return [total, sums.why_nothing()]
    return [
        total,
        _(
            "Cyan %(cyan)s, magenta %(magenta)s, yellow %(yellow)s.",
            cyan=earned.cyan,
            magenta=earned.magenta,
            yellow=earned.yellow,
        ),
    ]
