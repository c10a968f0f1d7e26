"""The visitor's name, place on rankings, and language."""

from flask import Blueprint, current_app, render_template, request, session
from werkzeug import Response

from webapp.errors import Forbidden
from webapp.games.reading import read_choice, read_switch
from webapp.games.refusals import Refusal
from webapp.players import identity as players
from webapp.web.context import go_back, next_path, site, visitor
from webapp.web.errors import status_of
from webapp.web.language import LANGUAGES, explain

pages = Blueprint("player", __name__)


@pages.get("/name")
def name_page() -> str:
    me = players.identify(site(), visitor())
    return render_template("site/name.html", name=me.name if me else "", next=next_path(), error=None)


@pages.post("/name")
def rename() -> Response | tuple[str, int]:
    name = request.form.get("name", "")
    try:
        if current_app.config["GENERATED_NAMES_ONLY"]:
            raise Forbidden("This site shows only generated names.")
        players.rename(site(), visitor(), name)
    except Refusal as refusal:
        page = render_template("site/name.html", name=name[:200], next=next_path(), error=explain(refusal))
        return page, status_of(refusal)
    return go_back("home.own_games")


@pages.post("/hide")
def hide() -> Response:
    players.hide(site(), visitor(), read_switch(request.form, "hidden"))
    return go_back("account.profile")


@pages.post("/language")
def choose_language() -> Response:
    session["language"] = read_choice(request.form, "language", list(LANGUAGES))
    return go_back()
