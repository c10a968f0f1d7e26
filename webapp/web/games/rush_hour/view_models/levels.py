"""The start page: the levels of one series."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.rush_hour import library
from webapp.games.rush_hour.level import Car, Level
from webapp.games.rush_hour.library import Card
from webapp.web.games.rush_hour import names
from webapp.web.games.rush_hour.view_models.lot import paint
from webapp.web.games.rush_hour.view_models.stars import Stars
from webapp.web.language import gettext as _
from webapp.web.presenter import Progress
from webapp.web.view_models import words
from webapp.web.view_models.controls import Link

_MOST_ON_A_PAGE = 100  # a longer series is shown a grade at a time, which keeps the page light


class Tab(NamedTuple):
    url: str
    label: str
    current: bool


class Stroke(NamedTuple):
    style: str  # its class
    path: str


class Plan(NamedTuple):
    """A level as a thumbnail. It is hashable, so its HTML can be cached."""

    level: Level

    @property
    def strokes(self) -> list[Stroke]:
        """Each runs between the middles of cells, and its caps fill them."""
        cars = [Stroke(paint(car), _path_along(car)) for car in self.level.cars]
        walls = [Stroke("brick", f"M{wall.x}.5 {wall.y}.5h0") for wall in self.level.walls]
        return cars + walls


class Tile(NamedTuple):
    card: Card
    plan: Plan
    stars: Stars
    caption: str
    continue_url: str | None  # of the game of it that the player is in the middle of
    leaderboard: Link


class Group(NamedTuple):
    title: str
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class LevelList:
    series: str
    cards: Sequence[Card]  # the whole series
    grades: Sequence[str]  # that it has
    shown_grades: Sequence[str]

    @property
    def about(self) -> str:
        return names.about_series(self.series)

    @property
    def series_tabs(self) -> list[Tab]:
        return [
            Tab(url_for("rush_hour.levels", series=series), names.series(series), series == self.series)
            for series in library.SERIES
        ]

    @property
    def grade_tabs(self) -> list[Tab]:
        return [] if self.shown_grades == self.grades else [self._grade_tab(grade) for grade in self.grades]

    def tally(self, progress: Progress) -> str:
        done = sum(card.id in progress for card in self.cards)
        return _("Cleared: %(done)s of %(all)s", done=done, all=len(self.cards))

    def groups(self, progress: Progress, begun: Mapping[str, str]) -> list[Group]:
        return [self._group(grade, progress, begun) for grade in self.shown_grades]

    def _grade_tab(self, grade: str) -> Tab:
        url = url_for("rush_hour.levels", series=self.series, grade=grade)
        return Tab(url, names.grade(grade), grade in self.shown_grades)

    def _group(self, grade: str, progress: Progress, begun: Mapping[str, str]) -> Group:
        tiles = [_tile(card, progress.get(card.id), begun.get(card.id)) for card in self.cards if card.grade == grade]
        return Group(names.grade(grade), tiles)


def level_list(series: str, grade: str | None) -> LevelList | None:
    """None if there is no such series, or no such page of it."""
    cards = [card for card in library.cards().values() if card.series == series]
    if not cards:
        return None
    grades = [each for each in library.GRADES if any(card.grade == each for card in cards)]
    if len(cards) <= _MOST_ON_A_PAGE:
        return LevelList(series, cards, grades, grades)
    shown = grades[0] if grade is None else grade
    return LevelList(series, cards, grades, [shown]) if shown in grades else None


def _tile(card: Card, best: int | None, begun_slug: str | None) -> Tile:
    caption = _("Best %(best)s / %(shortest)s", best=best, shortest=card.moves) if best else words.moves(card.moves)
    leaderboard = Link(
        _("Leaderboard of %(level)s", level=names.level(card)),
        url_for("games.leaderboard", game="rush-hour", level=card.id),
        "cup",
        style="icon-only",
    )
    return Tile(
        card,
        Plan(card.level),
        Stars(card.stars(best)),
        caption=_("Continue") if begun_slug else caption,
        continue_url=url_for("board.show", slug=begun_slug) if begun_slug else None,
        leaderboard=leaderboard,
    )


def _path_along(car: Car) -> str:
    line = "h" if car.horizontal else "v"
    return f"M{car.x}.5 {car.y}.5{line}{car.length - 1}"
