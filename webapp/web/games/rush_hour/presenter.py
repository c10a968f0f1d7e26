"""What the pages say of Rush Hour."""

from collections.abc import Mapping, Sequence

from flask import get_template_attribute, url_for
from markupsafe import Markup

from webapp.games.parts import Grade, Hint, Remark
from webapp.games.ranking import Leaderboard, Score
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import library
from webapp.games.rush_hour.game import DuelOptions, Setup
from webapp.games.rush_hour.library import Card
from webapp.games.rush_hour.red_car import WhichRedCar
from webapp.games.rush_hour.rules import Direction, Move, parse_move
from webapp.games.rush_hour.view import View
from webapp.web.games.rush_hour import names, views
from webapp.web.games.rush_hour.links import level_url, levels_url, made_url, play_or_continue
from webapp.web.games.rush_hour.paper import RushHourPaper
from webapp.web.language import gettext as _
from webapp.web.presenter import Peek, Presenter, Progress, TaskSet
from webapp.web.training.beside_the_board import train_button
from webapp.web.view_models import words
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.summary import Summary

_LARGE_SERIES = ("classic", "gate")


class RushHourPresenter(Presenter):
    blueprint = views.pages
    paper = RushHourPaper()
    refused_template = "rush-hour/open.html"

    def tagline(self) -> str:
        return _("Slide the cars aside and drive the red one out.")

    def describe(self, summary: Summary) -> str:
        if summary.published:
            return summary.published.title
        card = summary.view.card or library.card_with(summary.view.start)
        if card:
            return names.level(card)
        return _("Your own level") if summary.me else _("An unpublished level")

    def announce(self, event: Move) -> str:
        return names.slide(event)

    def verdict(self, summary: Summary) -> str:
        if not summary.view.cleared:
            return _("Given up")
        return _("Cleared in %(moves)s", moves=words.moves(summary.ply))

    def sample(self) -> tuple[Setup, Sequence[str]]:
        return Setup(library.cards()["gate-040"].level), ()

    def home_buttons(self, progress: Progress) -> Sequence[Control | Link]:
        if _has_cleared_all(progress):
            play: Control | Link = train_button(self.game, primary=True)
        else:
            play = play_or_continue(self.game, library.first_not_in(progress).id, _("Play"), _("Continue"))
        return [play, Link(_("Levels"), levels_url())]

    def next_step(self, progress: Progress) -> str:
        if _has_cleared_all(progress):
            return _("raise your training rating")
        return names.level(library.first_not_in(progress))

    def tabs(self) -> Sequence[Link]:
        return [Link(_("Gallery"), url_for("rush_hour.made.browse"))]

    def links(self, summary: Summary) -> Sequence[Link]:
        view: View = summary.view
        links = []
        if summary.me and not view.unsolved:
            links.append(Link(_("Show solution"), url_for("coach.solution", slug=summary.slug), "bulb"))
        if summary.published and summary.published.listing.is_listed:
            links.append(Link(_("About this level"), made_url(summary.published.listing.level.id), "eye"))
        elif not view.card:
            links.append(Link(_("Edit or share this level"), level_url("edit", view.start), "pen"))
        levels = levels_url(None if summary.contest else view.card)
        return [*links, Link(_("Levels"), levels, "grid")]

    def achievements(self, progress: Progress) -> str:
        stars = [card.stars(progress[id]) for id, card in library.cards().items() if id in progress]
        cleared = _("The site's own levels: %(count)s cleared", count=len(stars))
        return f"{cleared} · {words.stars(sum(stars))}"

    def leaderboard_title(self, leaderboard: Card) -> str:
        return names.level(leaderboard)

    def feat(self, leaderboard: Card) -> str:
        return _("Solved %(level)s", level=names.level(leaderboard))

    def daily_grade(self, peek: Peek) -> str | None:
        card = peek(library.daily_cards())
        return f"{names.grade(card.grade)} · {words.moves(card.moves)}" if card else None

    def play_for(self, leaderboard: Leaderboard) -> Control:
        return new_game(self.game, _("Play this level"), primary=True, level=leaderboard.id)

    def result(self, score: Score) -> str:
        return f"{words.moves(score.value)} · {words.duration(score.tiebreak, tenths=True)}"

    def share_line(self, summary: Summary) -> str:
        card: Card = summary.view.card
        stars = ("★" * card.stars(summary.ply)).ljust(3, "☆")
        time = words.duration(summary.tiebreak or 0)
        return f"{stars} {words.moves(summary.ply)} ({_('Shortest')} {card.moves}) · {time}"

    def race_goal(self) -> str:
        return _("Clear as many levels as you can. The fewer moves, the more stars, and the most stars win.")

    def race_score(self, points: int) -> str:
        return f"★ {points}"

    def race_grades(self) -> list[tuple[str, str]]:
        return [(grade, names.grade(grade)) for grade in library.GRADES]

    def duel_goal(self) -> str:
        return _("The first to get the red car out wins. You have five minutes.")

    def duel_terms(self, options: DuelOptions) -> str:
        card = library.cards().get(options.level or "")
        return names.level(card) if card else names.grade(options.grade or "")

    def handicap(self, amount: int) -> str:
        return _("a harder level") if amount == 1 else _("a much harder level")

    def pool_title(self, view: View) -> str:
        return _("Puzzle")

    def run_goal(self) -> str:
        return _("Win as many stars as you can in three minutes. Skipping is free.")

    def run_points(self, points: int) -> str:
        return words.stars(points)

    def task_sets(self) -> Sequence[TaskSet]:
        ids: dict[str, list[str]] = {}
        for card in sorted(library.cards().values(), key=lambda card: card.series != "classic"):
            grade = f": {names.grade(card.grade)}" if card.series in _LARGE_SERIES else ""
            ids.setdefault(names.series(card.series) + grade, []).append(card.id)
        return [TaskSet(*each) for each in ids.items()]

    def task_title(self, view: View) -> str:
        assert view.card, "a published level has a title of its own"
        return f"{names.level(view.card)} · {words.moves(view.card.moves)}"

    def task_picture(self, view: View) -> Markup:
        return Markup(get_template_attribute("rush-hour/level_parts.html", "thumbnail")(view.level))

    def advise(self, hint: Hint, view: View) -> str:
        return f"{names.slide(parse_move(view.level, hint.move))} {self.standing(hint.value)}"

    def move_name(self, move: str, view: View) -> str:
        return names.with_arrow(parse_move(view.level, move))

    def standing(self, value: int) -> str:
        return _("%(moves)s to go.", moves=words.moves(value))

    def grade(self, remark: Remark) -> str:
        return _("best") if remark.grade is Grade.BEST else _("wastes %(count)s", count=remark.cost)

    def remark(self, remark: Remark, view: View) -> str:
        move = self.move_name(remark.move, view)
        if remark.grade is Grade.BEST:
            return _("Next, %(move)s is a best move.", move=move)
        return _(
            "Next, %(move)s wastes %(moves)s. Better: %(better)s.",
            move=move,
            moves=words.moves(remark.cost),
            better=self.move_name(remark.better, view),
        )

    def chart_title(self) -> str:
        return _("Moves to go after each move")

    # The rest is for Rush Hour's own templates.

    def start_button(self, under_way: Summary | None, progress: Progress, begun: dict[str, str]) -> Control | Link:
        if under_way:
            return Link(f"{_('Continue')}: {under_way.title}", under_way.url, style="primary")
        card = library.first_not_in(progress)
        name = names.level(card)
        return play_or_continue(self.game, card.id, f"{_('Play')}: {name}", f"{_('Continue')}: {name}", begun)

    def onward_button(self, summary: Summary) -> Control | Link:
        view: View = summary.view
        if summary.published:
            return Link(_("Gallery"), url_for("rush_hour.made.browse"), style="primary")
        if not view.card:
            return Link(_("Edit or share this level"), level_url("edit", view.start), style="primary")
        if view.card.next:
            return play_or_continue(self.game, view.card.next.id, _("Next level"), _("Next level"))
        return Link(_("Levels"), levels_url(), style="primary")

    def is_too_easy(self, summary: Summary) -> bool:
        """Tells whether training would find this player a better level than the next one."""
        card: Card | None = summary.view.card
        return card is not None and card.grade == "beginner" and summary.ply == card.moves

    def red_cars_to_choose(self, error: Refusal | None) -> dict[str, str]:
        return {id: id for id in error.candidates} if isinstance(error, WhichRedCar) else {}

    def slide_sentences(self) -> Mapping[Direction, str]:
        return names.slide_sentences()


def _has_cleared_all(progress: Progress) -> bool:
    return all(id in progress for id in library.cards())
