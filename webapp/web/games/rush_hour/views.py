"""Rush Hour's own pages."""

from flask import Blueprint, abort, render_template, request

from webapp.games.rush_hour import library
from webapp.matches.resuming import begun_by_leaderboard
from webapp.web.context import site
from webapp.web.games.rush_hour import editor, made
from webapp.web.games.rush_hour.view_models.levels import level_list
from webapp.web.games.rush_hour.view_models.lot import lot_of
from webapp.web.pages.games import start_page
from webapp.web.visitors import visitor

pages = Blueprint("rush_hour", __name__, url_prefix="/rush-hour", template_folder="templates")
pages.register_blueprint(editor.pages)
pages.register_blueprint(made.pages)
pages.add_app_template_filter(lot_of)


@pages.get("")
def levels() -> str:
    shown = level_list(request.args.get("series", library.SERIES[0]), request.args.get("grade"))
    if not shown:
        abort(404)
    game = site().games["rush-hour"]
    return start_page(game, levels=shown, begun=begun_by_leaderboard(site(), visitor(), game))


@pages.get("/open")
def open_file() -> str:
    return render_template("rush-hour/open.html", game=site().games["rush-hour"], error=None)
