"""Finding a player, and what an owner may do to one."""

from flask import Blueprint, current_app, flash, render_template, request
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug import Response

from webapp.admin import people
from webapp.admin.search import MOST, find_game, search_players
from webapp.games.refusals import Refusal
from webapp.players import receipts
from webapp.players.identity import identity_of
from webapp.web import limits
from webapp.web.admin import rows
from webapp.web.admin.guard import shown_by
from webapp.web.context import see_other, site
from webapp.web.errors import error_page, status_of
from webapp.web.language import gettext as _
from webapp.web.visitors import visitor

pages = Blueprint("people", __name__, url_prefix="/players")

_PASSWORD_CARRIED_FOR = 3600  # seconds


@pages.get("")
def search() -> str:
    typed = request.args.get("q", "")
    game = find_game(site(), typed)
    found = search_players(site(), typed)
    return render_template(
        "admin/players.html",
        found=[identity_of(player) for player in found],
        roster_names=people.roster_names(site(), found),
        most=MOST,
        result=rows.of_result(game) if game else None,
    )


@pages.get("/<player_slug>")
def show(player_slug: str, error: Refusal | None = None) -> str:
    details = people.details(site(), player_slug)
    return render_template(
        "admin/player.html",
        details=details,
        player=details.identity,
        hiding=rows.hiding_control(details),
        removal=rows.removal_control(details),
        results=[rows.of_result(game, details.identity.slug) for game in details.results],
        error=error,
    )


@pages.post("/<player_slug>/rename")
@shown_by(show)
@limits.settings
def rename(player_slug: str) -> Response:
    people.rename(site(), visitor(), player_slug, request.form.get("name", ""))
    flash(_("The player has a new name."))
    return see_other(".show", player_slug=player_slug)


@pages.post("/<player_slug>/hide")
@limits.settings
def hide(player_slug: str) -> Response:
    people.hide(site(), visitor(), player_slug)
    flash(_("The player is hidden."))
    return see_other(".show", player_slug=player_slug)


@pages.post("/<player_slug>/show")
@limits.settings
def unhide(player_slug: str) -> Response:
    people.show(site(), visitor(), player_slug)
    flash(_("The player is shown again, unless they had hidden themselves."))
    return see_other(".show", player_slug=player_slug)


def _password_in_new_language(player_slug: str, error: Refusal | None) -> str:
    """The site does not store the password, so the page's language switch brings it back."""
    if error:
        return error_page(status_of(error), error)
    sealed = request.form.get("shown", "")
    try:
        password = _seal(player_slug).loads(sealed, max_age=_PASSWORD_CARRIED_FOR)
    except BadData:
        _say_that_password_is_gone()
        return show(player_slug)
    return _password_page(player_slug, password, sealed)


@pages.post("/<player_slug>/password")
@shown_by(_password_in_new_language)
@limits.sign_ins
def reset_password(player_slug: str) -> str | Response:
    """The answer is the only place where the password is ever shown."""
    if receipts.first_outcome(site(), visitor()):
        _say_that_password_is_gone()
        return see_other(".show", player_slug=player_slug)
    password = people.reset_password(site(), visitor(), player_slug)
    return _password_page(player_slug, password, _seal(player_slug).dumps(password))


def _password_page(player_slug: str, password: str, sealed: str) -> str:
    player = people.details(site(), player_slug).identity
    return render_template("admin/password.html", player=player, password=password, also_carried={"shown": sealed})


def _say_that_password_is_gone() -> None:
    flash(_("The password was reset, but cannot be shown again. If you did not see it, reset it once more."))


def _seal(player_slug: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=f"new-password {player_slug}")


@pages.post("/<player_slug>/remove")
@limits.settings
def remove(player_slug: str) -> Response:
    people.remove(site(), visitor(), player_slug)
    flash(_("The player has been removed."))
    return see_other(".search")
