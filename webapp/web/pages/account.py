"""Signing up, in and out, and the player's own data."""

from collections.abc import Callable

import msgspec
from flask import Blueprint, render_template, request
from flask_login import current_user, login_required
from werkzeug import Response

from webapp.games.refusals import Refusal
from webapp.matches import archive
from webapp.players import accounts
from webapp.players import identity as players
from webapp.profiles import careers as profiles
from webapp.web.context import go_back, next_path, see_other, site, visitor
from webapp.web.errors import status_of
from webapp.web.language import explain
from webapp.web.signing_in import become, become_new_guest

pages = Blueprint("account", __name__)

Reply = Response | tuple[str, int]


@pages.get("/profile")
def profile(error: str | None = None) -> str:
    return render_template(
        "account/profile.html",
        me=players.identify(site(), visitor()),
        careers=profiles.careers(site(), visitor()),
        recent=archive.own_games(site(), visitor(), 3),
        error=error,
    )


@pages.get("/sign-in")
def sign_in_page(error: str | None = None) -> str:
    return render_template("account/sign_in.html", next=next_path(), error=error)


@pages.get("/sign-up")
def sign_up_page(error: str | None = None) -> str:
    return render_template(
        "account/sign_up.html", me=players.identify(site(), visitor()), next=next_path(), error=error
    )


@pages.post("/sign-in")
def sign_in() -> Reply:
    return _sign_in_by(lambda: accounts.sign_in(site(), visitor(), _field("name"), _field("password")), sign_in_page)


@pages.post("/sign-up")
def sign_up() -> Reply:
    return _sign_in_by(lambda: accounts.sign_up(site(), visitor(), _field("name"), _field("password")), sign_up_page)


@pages.post("/password")
@login_required  # type: ignore[untyped-decorator]
def change_password() -> Reply:
    name = current_user.name
    return _sign_in_by(
        lambda: accounts.change_password(site(), name, _field("password"), _field("new")), profile, changed=1
    )


@pages.post("/sign-out")
def sign_out() -> Response:
    become_new_guest()
    return see_other("home.index")


@pages.get("/my-data.json")
def download() -> Response:
    headers = {"Content-Disposition": 'attachment; filename="asobiba.json"'}
    return Response(
        msgspec.json.encode(profiles.all_data(site(), visitor())), mimetype="application/json", headers=headers
    )


@pages.post("/erase")
def erase() -> Reply:
    if current_user.is_authenticated:
        try:
            accounts.verify(site(), current_user.name, _field("password"))
        except Refusal as refusal:
            return profile(explain(refusal)), status_of(refusal)
    profiles.erase(site(), visitor())
    return sign_out()


def _field(name: str) -> str:
    return request.form.get(name, "")


def _sign_in_by(get_token: Callable[[], str], page: Callable[[str], str], **query: object) -> Reply:
    try:
        become(get_token())
    except Refusal as refusal:
        return page(explain(refusal)), status_of(refusal)
    return go_back(".profile", **query)
