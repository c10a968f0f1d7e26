"""Signing up, in and out, and the player's own data."""

from functools import partial

import msgspec
from flask import Blueprint, flash, render_template, request, url_for
from werkzeug import Response

from webapp.admin import owners
from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.matches import calls
from webapp.players import accounts, identity, sign_ins
from webapp.profiles import belongings, careers, erasing, hiding, merging
from webapp.profiles.download import all_data
from webapp.web import limits, visitors
from webapp.web.context import go_back, see_other, site
from webapp.web.language import gettext as _
from webapp.web.pages.who import own_face
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import costs
from webapp.web.view_models.belongings import listed
from webapp.web.view_models.cards import own_cards
from webapp.web.view_models.careers import career_view
from webapp.web.view_models.controls import Control
from webapp.web.visitors import visitor

pages = Blueprint("account", __name__)


@pages.get("/profile")
def profile(error: Refusal | None = None) -> str:
    me = identity.identify(site(), visitor())
    sign_out_cost = costs.of_signing_out(calls.has_timed_match(site(), visitor()))
    erase_label = _("Delete my account") if visitor().has_account else _("Delete all my data")
    face = own_face()
    erase_cost = costs.of_erasing(face.name if face else _("Guest"), belongings.of_token(site(), visitor().token))
    return render_template(
        "account/profile.html",
        me=me,
        is_owner=owners.is_owner(site(), visitor()),
        is_held=sign_ins.is_held_by_class(site(), visitor()),
        hidden_by_owner=hiding.is_by_owner(site(), visitor().token),
        careers=[career_view(career) for career in careers.own_careers(site(), visitor())],
        recent=own_cards(url_for(".profile"), limit=3),
        sign_out=Control(_("Sign out"), url_for(".sign_out"), id="sign-out", kind="sign-out", cost=sign_out_cost),
        erase=Control(erase_label, url_for(".erase"), id="erase", cost=erase_cost),
        error=error,
    )


@pages.get("/sign-in")
def sign_in_page(error: Refusal | None = None) -> str:
    return render_template("account/sign_in.html", things=_things_to_bring(), error=error)


@pages.post("/sign-in")
@shown_by(sign_in_page)
@limits.sign_ins
def sign_in() -> Response:
    merge = partial(merging.merge, site()) if read_switch(request.form, "merge") else None
    if merge:
        hiding.require_mergeable(site(), visitor())
    visitors.keep_sign_in(sign_ins.sign_in(site(), visitor(), _field("name"), _field("password"), merge))
    return go_back(".profile")


@pages.get("/sign-up")
def sign_up_page(error: Refusal | None = None) -> str:
    me, is_held = identity.identify(site(), visitor()), sign_ins.is_held_by_class(site(), visitor())
    return render_template("account/sign_up.html", me=me, is_held=is_held, things=_things_to_bring(), error=error)


@pages.post("/sign-up")
@shown_by(sign_up_page)
@limits.sign_ins
def sign_up() -> Response:
    merge = partial(merging.merge, site()) if read_switch(request.form, "keep", default=True) else None
    visitors.keep_sign_in(accounts.sign_up(site(), visitor(), _field("name"), _field("password"), merge))
    return go_back(".profile")


@pages.post("/password")
@shown_by(profile)
@limits.sign_ins
def change_password() -> Response:
    if not visitor().has_account:
        return see_other(".sign_in_page")
    visitors.keep_sign_in(accounts.change_password(site(), visitor(), _field("password"), _field("new")))
    flash(_("Your password has changed, and your other devices are signed out."))
    return go_back(".profile")


@pages.post("/sign-out")
@limits.sign_ins
def sign_out() -> Response:
    visitors.sign_out()
    return see_other("who.show")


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
    if visitor().has_account:
        accounts.confirm_password(site(), visitor(), _field("password"))
    erasing.erase_self(site(), visitor())
    visitors.sign_out()
    flash(_("Everything has been deleted."))
    return see_other("who.show")


def _things_to_bring() -> str:
    if visitor().has_account or sign_ins.is_held_by_class(site(), visitor()):
        return ""
    return listed(belongings.of_token(site(), visitor().token))


def _field(name: str) -> str:
    return request.form.get(name, "")
