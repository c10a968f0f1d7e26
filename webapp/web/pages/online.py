"""What online games add to a game's routes."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.games.reading import read_choice, read_switch
from webapp.matches import offers, online
from webapp.matches.match import OfferKind
from webapp.web import limits
from webapp.web.context import number
from webapp.web.pages.board import change

pages = Blueprint("online", __name__, url_prefix="/g/<slug>")


@pages.post("/join")
@limits.offers
def join(slug: str) -> Response:
    response = change(slug, lambda match: online.join(match, number("revision")))
    if response.status_code == 200:
        response.data += render_template("site/who.html", out_of_band=True).encode()
    return response


@pages.post("/resign")
@limits.offers
def resign(slug: str) -> Response:
    return change(slug, lambda match: match.kind.resign())


@pages.post("/call-off")
@limits.offers
def call_off(slug: str) -> Response:
    return change(slug, online.call_off)


@pages.post("/claim")
@limits.offers
def claim(slug: str) -> Response:
    return change(slug, online.claim)


@pages.post("/offer")
@limits.offers
def offer(slug: str) -> Response:
    kind = OfferKind(read_choice(request.form, "kind", list(OfferKind)))
    return change(slug, lambda match: offers.offer(match, number("revision"), kind))


@pages.post("/answer")
@limits.offers
def answer(slug: str) -> Response:
    accept = read_switch(request.form, "accept")
    return change(slug, lambda match: offers.answer(match, request.form.get("offer", ""), accept=accept))


@pages.post("/withdraw")
@limits.offers
def withdraw(slug: str) -> Response:
    return change(slug, lambda match: offers.withdraw(match, request.form.get("offer", "")))
