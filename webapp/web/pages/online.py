"""What online games add to a game's routes."""

import segno
from flask import Blueprint, request
from markupsafe import Markup
from werkzeug import Response

from webapp.games.reading import read_choice, read_switch
from webapp.matches import offers, online
from webapp.rankings.glicko import PROVISIONAL
from webapp.web import limits
from webapp.web.context import number
from webapp.web.pages.board import change

pages = Blueprint("online", __name__, url_prefix="/g/<slug>")
pages.record_once(lambda state: state.app.jinja_env.globals.update(PROVISIONAL=PROVISIONAL))


@pages.post("/join")
@limits.offers
def join(slug: str) -> Response:
    return change(slug, lambda match: online.join(match, number("revision")))


@pages.post("/resign")
@limits.offers
def resign(slug: str) -> Response:
    return change(slug, online.resign)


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
    kind = offers.Kind(read_choice(request.form, "kind", list(offers.Kind)))
    return change(slug, lambda match: offers.offer(match, number("revision"), kind))


@pages.post("/answer")
@limits.offers
def answer(slug: str) -> Response:
    accept = read_switch(request.form, "accept")
    return change(slug, lambda match: offers.answer(match, request.form.get("offer", ""), accept=accept))


@pages.app_template_filter()
def qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=2))
