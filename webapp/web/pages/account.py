"""Signing up, in and out, and the player's own data."""

from functools import partial

import msgspec
from flask import Blueprint, flash, render_template, request, url_for
from werkzeug import Response

from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.making import publishing
from webapp.matches import archive, calls
from webapp.owning import owners
from webapp.players import accounts, identity, sign_ins
from webapp.profiles import careers, erasing, hiding, merging
from webapp.profiles.download import all_data
from webapp.web import limits, visitors
from webapp.web.context import go_back, see_other, site
from webapp.web.language import gettext as _
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import costs
from webapp.web.view_models.cards import own_cards
from webapp.web.view_models.careers import career_view
from webapp.web.view_models.controls import Control
from webapp.web.visitors import visitor

pages = Blueprint("account", __name__)


@pages.get("/profile")
def profile(error: Refusal | None = None) -> str:
    new_player_cost = costs.of_new_player(_guest_games(), publishing.count_own(site(), visitor()))
    sign_out_cost = costs.of_signing_out(calls.has_timed_match(site(), visitor()))
    erase_label = _("Delete my account") if visitor().signed_in else _("Delete all my data")
    return render_template(
        "account/profile.html",
        me=identity.identify(site(), visitor()),
        is_owner=owners.is_owner(site(), visitor()),
        hidden_by_owner=hiding.is_by_owner(site(), visitor().token),
        careers=[career_view(career) for career in careers.own_careers(site(), visitor())],
        recent=own_cards(url_for(".profile"), limit=3),
        sign_out=Control(_("Sign out"), url_for(".sign_out"), id="sign-out", cost=sign_out_cost),
        new_player=Control(_("New player on this device"), url_for(".sign_out"), id="new-player", cost=new_player_cost),
        erase=Control(erase_label, url_for(".erase"), id="erase", cost=costs.of_erasing()),
        error=error,
    )


@pages.get("/sign-in")
def sign_in_page(error: Refusal | None = None) -> str:
    guest = identity.identify(site(), visitor())
    return render_template("account/sign_in.html", guest=guest, guest_games=_guest_games(), error=error)


@pages.post("/sign-in")
@shown_by(sign_in_page)
@limits.sign_ins
def sign_in() -> Response:
    bring = partial(merging.merge, site()) if read_switch(request.form, "merge") else None
    if bring:
        hiding.check_bringing(site(), visitor())
    visitors.keep_sign_in(sign_ins.sign_in(site(), visitor(), _field("name"), _field("password"), bring))
    return go_back(".profile")


@pages.get("/sign-up")
def sign_up_page(error: Refusal | None = None) -> str:
    me = identity.identify(site(), visitor())
    return render_template("account/sign_up.html", me=me, guest_games=_guest_games(), error=error)


@pages.post("/sign-up")
@shown_by(sign_up_page)
@limits.sign_ins
def sign_up() -> Response:
    bring = partial(merging.merge, site())
    visitors.keep_sign_in(accounts.sign_up(site(), visitor(), _field("name"), _field("password"), bring))
    return go_back(".profile")


@pages.post("/password")
@shown_by(profile)
@limits.sign_ins
def change_password() -> Response:
    if not visitor().signed_in:
        return see_other(".sign_in_page")
    visitors.keep_sign_in(accounts.change_password(site(), visitor(), _field("password"), _field("new")))
    flash(_("Your password has changed, and your other devices are signed out."))
    return go_back(".profile")


@pages.post("/sign-out")
@limits.sign_ins
def sign_out() -> Response:
    visitors.sign_out()
    return see_other("home.index")


@pages.get("/my-data.json")
@limits.imports
def download() -> Response:
    data = msgspec.json.encode(all_data(site(), visitor()))
    headers = {"Content-Disposition": 'attachment; filename="asobiba.json"'}
    return Response(data, mimetype="application/json", headers=headers)


@pages.post("/erase")
@shown_by(profile)
@limits.sign_ins
def erase() -> Response:
    if visitor().signed_in:
        accounts.confirm_password(site(), visitor(), _field("password"))
    erasing.erase(site(), visitor().token)
    visitors.sign_out()
    flash(_("Everything has been deleted."))
    return see_other("home.index")


def _guest_games() -> int:
    return 0 if visitor().signed_in else archive.count_own_matches(site(), visitor())


def _field(name: str) -> str:
    return request.form.get(name, "")
