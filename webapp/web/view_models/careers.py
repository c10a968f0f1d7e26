"""A player's record in one game, on their profile and on their public page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.contract import AnyGame
from webapp.profiles.careers import Career, WinsAndLosses
from webapp.rankings.glicko import Glicko
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import leaderboards, words
from webapp.web.view_models.charts import Chart


class Fact(NamedTuple):
    label: str
    value: str


class Placing(NamedTuple):
    title: str
    result: str
    rank: str
    url: str


@dataclass(frozen=True)
class CareerView:
    game: AnyGame
    achievements: str | None
    facts: Sequence[Fact]
    rating_chart: Chart | None
    placings: Sequence[Placing]


def career_view(career: Career) -> CareerView:
    return CareerView(
        career.game,
        achievements=presenter_of(career.game).achievements(career.progress),
        facts=_facts(career),
        rating_chart=_rating_chart(career.ratings) if career.ratings else None,
        placings=_placings(career),
    )


def _facts(career: Career) -> list[Fact]:
    facts = []
    if career.game.has_daily and career.streak.best:
        facts.append(Fact(_("Daily streak"), words.days(career.streak.current)))
        facts.append(Fact(_("Best streak"), words.days(career.streak.best)))
    if career.against_people:
        facts.append(Fact(_("Against people"), _wins_and_losses(career.against_people)))
    if career.against_cpu:
        facts.append(Fact(_("Against the CPU"), _wins_and_losses(career.against_cpu)))
    return facts


def _wins_and_losses(counts: WinsAndLosses) -> str:
    return _("Won %(wins)s, lost %(losses)s, drew %(draws)s", **vars(counts))


def _placings(career: Career) -> list[Placing]:
    placings = []
    if overall := career.star_entry:
        url = url_for("stars.show", game=career.game)
        placings.append(Placing(_("Stars from all levels"), words.stars(overall.stars), words.rank(overall.rank), url))
    for id, entry in career.entries.items():
        if leaderboard := leaderboards.find(career.game, id):
            row = leaderboard.row(entry)
            placings.append(Placing(leaderboard.title, row.result, row.rank, leaderboard.url))
    return placings


def _rating_chart(history: Sequence[Glicko]) -> Chart:
    ratings = [each.rating for each in (Glicko(), *history)]
    low, high = min(ratings) - 20, max(ratings) + 20
    return Chart(_("Rating after each game"), [(rating - low) / (high - low) for rating in ratings])
