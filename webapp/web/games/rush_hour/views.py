"""Rush Hour's own pages."""

from flask import Blueprint, abort, render_template, request

from webapp.games.rush_hour import library
from webapp.web.context import site
from webapp.web.games.rush_hour import editor, names
from webapp.web.pages.games import start_page

pages = Blueprint("rush_hour", __name__, url_prefix="/rush-hour", template_folder="templates")
pages.register_blueprint(editor.pages)
pages.record_once(
    lambda state: state.app.jinja_env.globals.update(rush_hour_names=names, next_card=library.first_not_in)
)


@pages.get("")
def levels() -> str:
    series = request.args.get("series", library.SERIES[0])
    cards = [card for card in library.cards().values() if card.series == series]
    if not cards:
        abort(404)
    grades = [grade for grade in library.GRADES if any(card.grade == grade for card in cards)]
    # A long series is shown a grade at a time, which keeps the page light.
    shown = [request.args.get("grade", grades[0])] if len(cards) > 100 else grades
    if shown[0] not in grades:
        abort(404)
    return start_page(
        site().games["rush-hour"], all_series=library.SERIES, series=series, cards=cards, grades=grades, shown=shown
    )


@pages.get("/open")
def open_file() -> str:
    return render_template("rush-hour/open.html", game=site().games["rush-hour"])
