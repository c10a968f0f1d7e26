"""The page that asks who is playing, and each player's picture."""

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from webapp.games.reading import read_choice
from webapp.games.refusals import Refusal
from webapp.matches import calls
from webapp.players import faces, guests
from webapp.players.faces import Face
from webapp.store.database import Unavailable
from webapp.web import limits, visitors
from webapp.web.context import go_back, site, site_choices
from webapp.web.language import gettext as _
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import costs
from webapp.web.visitors import visitor

pages = Blueprint("who", __name__)


@pages.get("/who")
def show() -> str:
    return render_template(
        "account/who.html",
        guests=guests.faces_of_guests(site(), visitor()),
        cost=costs.of_signing_out(calls.has_timed_match(site(), visitor())),
    )


@pages.get("/who/new")
def new_player_page(error: Refusal | None = None) -> str:
    in_use = {guest.picture for guest in guests.faces_of_guests(site(), visitor())}
    unused = next((picture for picture in faces.PICTURES if picture not in in_use), faces.PICTURES[0])
    return render_template("account/new_player.html", chosen=request.form.get("face", unused), error=error)


def _form_of_choice(error: Refusal | None) -> str:
    return new_player_page(error) if request.form.get("player") == "new" else ""


@pages.post("/who")
@shown_by(_form_of_choice)
@limits.settings
def choose() -> Response:
    player = request.form.get("player", "")
    if player == "new":
        name = "" if site_choices().generated_names_only else request.form.get("name", "")
        face = _read_face() if "face" in request.form else None
        visitors.keep_guest(guests.add(site(), visitor(), name, face))
    else:
        visitors.keep_guest(guests.switch(site(), visitor(), player))
    return go_back()


@pages.post("/face")
@limits.settings
def change_face() -> Response:
    faces.choose(site(), visitor(), _read_face())
    return go_back("account.profile")


def _read_face() -> str:
    return read_choice(request.form, "face", faces.PICTURES)


@pages.app_template_global()
def own_face() -> Face | None:
    """The masthead shows the face on every page, even the one which says that the database is away."""
    if "own_face" not in g:
        try:
            g.own_face = faces.own_face(site(), visitor())
        except Unavailable:
            g.own_face = None
    found: Face | None = g.own_face
    return found


@pages.app_template_global()
def face_names() -> dict[str, str]:
    animals = (
        *(_("raccoon dog"), _("fox"), _("rabbit"), _("bear"), _("cat"), _("squirrel")),
        *(_("turtle"), _("crane"), _("dolphin"), _("sea otter"), _("firefly"), _("frog")),
    )
    return dict(zip(faces.PICTURES, animals, strict=True))


@pages.app_template_global()
def may_choose_name() -> bool:
    return not (site_choices().generated_names_only or visitor().is_pupil)
