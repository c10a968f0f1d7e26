"""Rush Hour's own pages."""

from flask import Blueprint, abort, render_template, request

from webapp.games.rush_hour import library
from webapp.matches.archive import begun_by_leaderboard
from webapp.web.context import site
from webapp.web.games.rush_hour import editor, made, names, race_levels
from webapp.web.pages.games import start_page
from webapp.web.visitors import visitor

_MOST_ON_A_PAGE = 100  # a longer series is shown a grade at a time, which keeps the page light

pages = Blueprint("rush_hour", __name__, url_prefix="/rush-hour", template_folder="templates")
pages.register_blueprint(editor.pages)
pages.register_blueprint(made.pages)
pages.register_blueprint(race_levels.pages)
pages.add_app_template_filter(names.car, "car_sentence")
pages.add_app_template_filter(names.slide, "slide_sentence")


@pages.get("")
def levels() -> str:
    series = request.args.get("series", library.SERIES[0])
    cards = [card for card in library.cards().values() if card.series == series]
    grades = [grade for grade in library.GRADES if any(card.grade == grade for card in cards)]
    shown_grades = grades if len(cards) <= _MOST_ON_A_PAGE else [request.args.get("grade", grades[0])]
    if not cards or shown_grades[0] not in grades:
        abort(404)
    game = site().games["rush-hour"]
    return start_page(
        game,
        names=names,
        all_series=library.SERIES,
        series=series,
        cards=cards,
        grades=grades,
        shown_grades=shown_grades,
        begun=begun_by_leaderboard(site(), visitor(), game),
    )


@pages.get("/open")
def open_file() -> str:
    return render_template("rush-hour/open.html", game=site().games["rush-hour"], error=None)
