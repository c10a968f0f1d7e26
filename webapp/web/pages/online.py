"""What online games add to a game's routes."""

import re
from collections.abc import Iterator

import segno
from flask import Blueprint, Response, request
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from webapp.games.reading import read_choice, read_switch
from webapp.live.streams import Stream
from webapp.matches import offers, online
from webapp.rankings.glicko import PROVISIONAL
from webapp.web import limits
from webapp.web.context import number, site
from webapp.web.pages.board import change

pages = Blueprint("online", __name__, url_prefix="/g/<slug>")
pages.record_once(lambda state: state.app.jinja_env.globals.update(PROVISIONAL=PROVISIONAL))


@pages.post("/join")
@limits.offers
def join(slug: str) -> AnyResponse:
    return change(slug, online.join, number("revision"))


@pages.post("/resign")
@limits.offers
def resign(slug: str) -> AnyResponse:
    return change(slug, online.resign)


@pages.post("/offer")
@limits.offers
def offer(slug: str) -> AnyResponse:
    return change(slug, offers.offer, number("revision"), read_choice(request.form, "kind", offers.KINDS))


@pages.post("/answer")
@limits.offers
def answer(slug: str) -> AnyResponse:
    return change(slug, offers.answer, request.form.get("offer", ""), read_switch(request.form, "accept"))


@pages.get("/events")
def events(slug: str) -> Response:
    """An event says only that the game has changed. The page then asks for the board as its own viewer."""
    since = request.headers.get("Last-Event-ID") or request.args.get("since", "")
    stream = online.watch(site(), slug, int(since) if re.fullmatch("[0-9]{1,15}", since) else -1)
    response = Response(_messages(stream), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    response.call_on_close(stream.close)
    return response


def _messages(stream: Stream) -> Iterator[str]:
    yield "retry: 1000\n\n"
    for pulse in stream:
        yield ": still here\n\n" if pulse is None else f"id: {pulse}\ndata: {pulse}\n\n"


@pages.app_template_filter()
def qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=2))
