"""The visitor's own settings: their name, place on rankings, language and shared address."""

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from webapp.errors import Forbidden
from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.refusals import Refusal
from webapp.players import identity
from webapp.profiles import hiding
from webapp.web import class_language, language, limits
from webapp.web.context import go_back, local_path, site, site_choices
from webapp.web.errors import error_page
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import sharing
from webapp.web.visitors import visitor

pages = Blueprint("player", __name__)


@pages.get("/name")
def name_page(error: Refusal | None = None) -> str:
    return render_template("site/name.html", me=identity.identify(site(), visitor()), error=error)


@pages.post("/name")
@shown_by(name_page)
@limits.settings
def rename() -> Response:
    if site_choices().generated_names_only:
        raise Forbidden("On this site everyone gets a made-up name, so you cannot choose one.")
    identity.rename(site(), visitor(), request.form.get("name", ""))
    return go_back("home.own_games")


@pages.post("/hide")
@limits.settings
def hide() -> Response:
    hiding.choose(site(), visitor(), read_switch(request.form, "hidden"))
    return go_back("account.profile")


@pages.post("/language")
def choose_language() -> Response | tuple[str, int]:
    """Shows the same page again, even one that only a POST leads to."""
    class_language.choose(read_choice(request.form, "language", list(language.LANGUAGES)))
    if typed_form := local_path(request.form.get("typed")):
        return redirect(typed_form, 307)  # which passes the fields on
    if error := language.unsealed(request.form.get("problem", "")):
        status = read_number(request.form, "status", 400, 599) or 400
        return error_page(status, error), 200
    return go_back()


@pages.post("/address")
@limits.settings
def choose_address() -> Response:
    """Sets which of the site's addresses this browser shows to others."""
    sharing.prefer(request.form.get("address", ""))
    return go_back()
