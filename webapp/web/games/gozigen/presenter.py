"""What the shared pages say of Gozigen Gokigenz."""

from collections.abc import Mapping, Sequence

from flask import get_template_attribute, render_template, url_for
from markupsafe import Markup

from webapp.games.gozigen import cpu, puzzles
from webapp.games.gozigen.coach import ReasonedRemark
from webapp.games.gozigen.game import CpuLeaderboard, Moved, Setup
from webapp.games.gozigen.lessons import LESSONS, Lesson
from webapp.games.gozigen.lines import LONGEST_LINE
from webapp.games.gozigen.rules import SIDES
from webapp.games.gozigen.view import View
from webapp.games.parts import Grade, Hint, Remark
from webapp.games.ranking import Score
from webapp.games.seating import FRIEND, LOCAL, Clock, First
from webapp.web.games.gozigen import explanations, lessons, names, views
from webapp.web.games.gozigen.arena import arena_of, finish_of
from webapp.web.games.gozigen.lessons import next_lesson
from webapp.web.games.gozigen.paper import GozigenPaper
from webapp.web.games.gozigen.puzzle_list import next_puzzle
from webapp.web.games.gozigen.why import why_link
from webapp.web.language import gettext as _
from webapp.web.presenter import Presenter, Progress, TaskSet
from webapp.web.view_models import words
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.summary import Summary


class GozigenPresenter(Presenter):
    blueprint = views.pages
    paper = GozigenPaper()

    def tagline(self) -> str:
        return _("Three in a row, where big pieces cover small ones.")

    def describe(self, summary: Summary) -> str:
        if self.is_exercise(summary):
            return self.task_title(summary.view)
        level = _cpu_level(summary)
        return _("vs CPU: %(level)s", level=names.level(level)) if level else _("Two players")

    def announce(self, event: Moved) -> str:
        fields = {
            "player": names.player(event.side),
            "size": names.size(event.size),
            "target": names.cell(event.target),
        }
        if event.source is None:
            return _("%(player)s placed a %(size)s piece on %(target)s.", **fields)
        source = names.cell(event.source)
        return _("%(player)s moved a %(size)s piece from %(source)s to %(target)s.", source=source, **fields)

    def verdict(self, summary: Summary) -> str:
        if summary.view.missed:
            return names.miss(summary.view.missed_score)
        if summary.view.passed:
            return _("Well done!")
        if summary.view.puzzle and summary.winner == "P1":
            return _("Solved!")
        return names.victory(summary.winner or "")

    def how_it_ended(self, summary: Summary) -> str:
        view: View = summary.view
        if view.winner is None:
            return _("The same position came up three times.")
        if view.won_by_uncovering:
            loser = summary.subject(SIDES[1 - SIDES.index(view.winner)])
            return _("%(player)s lifted a piece and uncovered the other side's line.", player=loser)
        return _("%(player)s made three in a row.", player=summary.subject(view.winner))

    def is_exercise(self, summary: Summary) -> bool:
        return bool(summary.view.puzzle or summary.view.lesson)

    def side_name(self, side: str) -> str:
        return names.player(side)

    def bot_name(self, level: str) -> str:
        return f"CPU ({names.level(level)})"

    def head(self) -> Markup:
        return Markup(render_template("gozigen/head.html"))

    def replay_picture(
        self, summary: Summary, view: View, event: Moved | None, ply: int, *, is_the_end: bool = False
    ) -> Markup:
        finished = finish_of(summary) if is_the_end else None
        arena = arena_of(view, event, ply, own_side=summary.own_side, finished=finished)
        return Markup(get_template_attribute("gozigen/arena.html", "draw_arena")(arena))

    def sample(self) -> tuple[Setup, Sequence[str]]:
        return Setup(), ("L4", "M0", "S2", "L6", "M7", "S5")

    def home_buttons(self, progress: Progress) -> Sequence[Control | Link]:
        play = new_game(self.game, _("Play"), primary=True, opponent=_next_opponent(progress))
        opponents = Link(_("Opponents"), self._opponents_url())
        practice = self._practice(progress)
        return [play, practice, opponents] if practice else [play, opponents]

    def next_step(self, progress: Progress) -> str:
        if lesson := _lesson_due(progress):
            return lessons.heading(lesson)
        if CpuLeaderboard("pro", First.ME).id in progress:
            return _("beat the CPU on %(level)s in fewer moves", level=names.level("pro"))
        return _("beat the CPU on %(level)s", level=names.level(_next_opponent(progress)))

    def _practice(self, progress: Progress) -> Control | None:
        if lesson := _lesson_due(progress):
            return new_game(self.game, _("Lesson %(number)s", number=lesson.number), lesson=lesson.id)
        return next_puzzle(self.game, progress)

    def _opponents_url(self) -> str:
        return url_for("games.start_page", game=self.game, _anchor="opponents")

    def start_button(self, under_way: Summary | None, progress: Progress) -> Control | Link:
        if under_way:
            return Link(_("Continue"), under_way.url, style="primary")
        level = _next_opponent(progress)
        return new_game(self.game, f"{_('Play')}: {self.bot_name(level)}", primary=True, opponent=level)

    def opponent_choices(self) -> Mapping[str, str]:
        return {id: names.opponent(id) for id in (LOCAL, *cpu.LEVELS, FRIEND)}

    def starter_choices(self) -> Mapping[First, str]:
        return {first: names.starter(first) for first in First}

    def clock_choices(self) -> Mapping[Clock, str]:
        return {clock: names.clock(clock) for clock in Clock}

    def tabs(self) -> Sequence[Link]:
        return [
            Link(_("Lessons"), url_for("gozigen.lessons")),
            Link(_("Puzzles"), url_for("gozigen.puzzles")),
            Link(_("Analysis board"), url_for("gozigen.analysis")),
        ]

    def links(self, summary: Summary) -> Sequence[Link]:
        if summary.view.puzzle:
            return [Link(_("Puzzles"), url_for("gozigen.puzzles", among=summary.options.among), "grid")]
        if summary.view.lesson:
            return [Link(_("Lessons"), url_for("gozigen.lessons"), "grid")]
        return [Link(_("Opponents"), self._opponents_url(), "grid")]

    def nearest_leaderboard(self, summary: Summary) -> str | None:
        level = None if self.is_exercise(summary) else _cpu_level(summary)
        return CpuLeaderboard(level, First.ME).id if level else None

    def restart_label(self, summary: Summary) -> str:
        if self.is_exercise(summary) or summary.options.line:
            return super().restart_label(summary)
        return Markup('NEW GAME<span class="wide-only">（新しいゲーム）</span>')

    def achievements(self, progress: Progress) -> str:
        return _("Puzzles solved: %(count)s", count=len(progress.keys() & puzzles.puzzles().keys()))

    def leaderboard_title(self, leaderboard: CpuLeaderboard) -> str:
        starter = _("you start") if leaderboard.first is First.ME else _("the CPU starts")
        return f"{names.level(leaderboard.level)} · {starter}"

    def feat(self, leaderboard: CpuLeaderboard) -> str:
        return _("Won against %(level)s", level=names.level(leaderboard.level))

    def play_for(self, leaderboard: CpuLeaderboard) -> Control:
        return new_game(self.game, _("Play"), primary=True, opponent=leaderboard.level, first=leaderboard.first)

    def result(self, score: Score) -> str:
        return _("Won in %(moves)s", moves=words.moves(score.value))

    def contest_result(self, score: Score) -> str:
        return words.duration(score.tiebreak, tenths=True)

    def share_line(self, summary: Summary) -> str:
        return f"{_('Solved!')} {self.result(Score(summary.score or 0))}"

    def pool_title(self, view: View) -> str:
        return names.win_in(view.puzzle.moves) if view.puzzle else _("Puzzle")

    def run_goal(self) -> str:
        return _(
            "Solve as many puzzles as you can in three minutes. A wrong move costs ten seconds, and skipping is free."
        )

    def run_points(self, points: int) -> str:
        return _("%(count)s solved", count=points)

    def theme_name(self, theme: str) -> str:
        return names.puzzle_set(theme)

    def why_missed(self, summary: Summary) -> Link:
        if summary.view.missed:
            return why_link(summary.slug, summary.ply - 1)
        return Link(_("Show solution"), url_for("gozigen.analyse_game", slug=summary.slug, ply=summary.ply), id="why")

    def task_sets(self) -> Sequence[TaskSet]:
        sets = [TaskSet(_("Lessons"), list(LESSONS))]
        for moves in puzzles.GRADES:
            ids = [id for id, puzzle in puzzles.puzzles().items() if puzzle.moves == moves]
            sets.append(TaskSet(f"{_('Puzzles')}: {names.win_in(moves)}", ids))
        return sets

    def task_title(self, view: View) -> str:
        if view.lesson:
            return lessons.heading(view.lesson)
        assert view.puzzle, "a task is a lesson or a puzzle"
        return f"{names.puzzle(view.puzzle.number)} · {names.win_in(view.puzzle.moves)}"

    def advise(self, hint: Hint, view: View) -> str:
        return f"{explanations.suggestion(hint.move, view.hint_reasons)} {names.standing_for(view.mover, hint.value)}"

    def move_name(self, move: str, view: View) -> str:
        return names.move(move)

    def standing(self, value: int) -> str:
        return names.standing(value)

    def grade(self, remark: Remark) -> str:
        assert isinstance(remark, ReasonedRemark)
        if remark.only_passes:
            return _("passes the lesson")
        if remark.grade is Grade.SLOWER:
            return _("slower") if remark.cost > 0 else _("loses sooner")
        return _("best") if remark.grade is Grade.BEST else _("blunder")

    def remark(self, remark: Remark, view: View) -> str:
        assert isinstance(remark, ReasonedRemark)
        fields = {"player": names.player(view.mover), "move": names.move(remark.move), "grade": self.grade(remark)}
        said = [_("%(player)s plays next: %(move)s (%(grade)s).", **fields), explanations.sentences(remark.reasons)]
        if remark.better:
            said.append(explanations.suggestion(remark.better, remark.better_reasons[:1]))
        return " ".join(said)

    def chart_title(self) -> str:
        return _("Who was winning: Player 1 above the middle, Player 2 below")

    def chart_height(self, value: int, values: Sequence[int]) -> float:
        """The nearer a win is, the further it lies from the middle."""
        if value == 0:
            return 0.5
        distance = 0.5 - (abs(value) - 1) * 0.015
        return 0.5 + distance if value > 0 else 0.5 - distance

    def review_links(self, summary: Summary, ply: int) -> Sequence[Link]:
        analyse = Link(_("Analysis board"), url_for("gozigen.analyse_game", slug=summary.slug, ply=ply), "chart")
        links = [why_link(summary.slug, ply)] if ply < summary.ply else []
        return [*links, analyse] if ply <= LONGEST_LINE else links


def _lesson_due(progress: Progress) -> Lesson | None:
    """Whoever has gone on to puzzles or wins without any lesson needs none."""
    is_new_or_learning = not progress or not progress.keys().isdisjoint(LESSONS)
    return next_lesson(progress) if is_new_or_learning else None


def _next_opponent(progress: Progress) -> str:
    """Returns the level above the strongest that the player has beaten."""
    beaten = [index for index, level in enumerate(cpu.LEVELS[:-1]) if CpuLeaderboard(level, First.ME).id in progress]
    return cpu.LEVELS[max(beaten, default=-1) + 1]


def _cpu_level(summary: Summary) -> str | None:
    return next((seat.cpu for seat in summary.seats.values() if seat.cpu), None)
