"""Event streams, and the calls that every page listens for."""

import random
import re
from collections.abc import AsyncGenerator, Callable

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import NotFound
from webapp.live import topics
from webapp.live.streams import HEARTBEAT, Change, Heartbeat, Stream
from webapp.matches.calls import Calls, calls_for
from webapp.matches.transactions import reading
from webapp.players.visitor import NOBODY
from webapp.site import Site
from webapp.store.database import Unavailable
from webapp.web.asgi import LongBody
from webapp.web.context import LONG_BODY, load_page, site
from webapp.web.rooms.calls import RoomCall, room_calls
from webapp.web.view_models.contests import identities_in
from webapp.web.visitors import player_tags, visitor

pages = Blueprint("live", __name__)

_MOST_TOPICS = 8
# A room's own page follows the room itself. On the other pages, someone else may be taking the device over.
_CALLED_BY_NO_ROOM = ("rooms.show", "rooms.joining.", "who.", "account.sign_")
_UNKNOWN = -1  # below any version, so the first one is sent at once


@pages.get("/events")
def events() -> Response:
    names = request.args.getlist("topic")
    if not 0 < len(names) <= _MOST_TOPICS or not all(map(topics.is_topic, names)):
        abort(404)
    this_site = site()  # the messages are written after the request has ended
    return _respond(
        this_site.streams.open(dict.fromkeys(names, _UNKNOWN)),
        lambda change: f"data: {change.topic} {change.version}\nid: {this_site.downtime}",
        lambda heartbeat: f"{_busy(this_site)}{_alive(heartbeat)}\nid: {this_site.downtime}",
    )


def _busy(this_site: Site) -> str:
    """This asks pages to go on waiting for their answers, since repeats would only add to the queue."""
    return "event: busy\ndata:\n\n" if this_site.is_busy() else ""


def _alive(heartbeat: Heartbeat) -> str:
    """A heartbeat gives the seconds until the next one, if that is longer than usual."""
    return "event: alive\ndata:" + (f" {heartbeat.next_in}" if heartbeat.next_in > HEARTBEAT else "")


@pages.get("/g/<slug>/events")
def game_events(slug: str) -> Response:
    with reading(site(), NOBODY, slug) as match:
        if not match.row.online:
            raise NotFound
    since = request.headers.get("Last-Event-ID") or request.args.get("since", "")
    stream = site().streams.open({topics.of_game(slug): int(since) if re.fullmatch("[0-9]{1,15}", since) else _UNKNOWN})
    return _respond(stream, lambda change: f"id: {change.version}\ndata: {change.version}", lambda _: ": still here")


@pages.get("/ping")
def ping() -> Response:
    """Tells a script that the site can be reached, before it sends the browser to another page."""
    return Response(status=204)


@pages.get("/calls")
def calls() -> ResponseReturnValue:
    if (pupil := request.args.get("pupil")) and pupil not in player_tags():
        return load_page(url_for("who.show"))
    besides, within = request.args.get("besides"), request.args.get("within")
    found = calls_for(site(), visitor(), besides, request.args.get("practice", besides), identities_in)
    rooms = None if request.args.get("rooms") == "off" else room_calls(besides, within)
    return render_template("site/calls.html", found=found, rooms=rooms, besides=besides, within=within)


@pages.app_template_global()
def calls_besides(slug: str | None) -> Calls:
    """Finds the calls for the frame of every page, even the page which says that the database is away."""
    try:
        return calls_for(site(), visitor(), slug, (request.view_args or {}).get("slug"), identities_in)
    except Unavailable:
        return Calls([], None)


@pages.app_template_global()
def calls_of_rooms(slug: str | None, within: str | None) -> list[RoomCall] | None:
    """Returns None for a page that is to follow no room."""
    if (request.endpoint or "").startswith(_CALLED_BY_NO_ROOM):
        return None
    try:
        return room_calls(slug, within)
    except Unavailable:
        return None


def _respond(stream: Stream, message_of: Callable[[Change], str], heartbeat_of: Callable[[Heartbeat], str]) -> Response:
    async def messages() -> AsyncGenerator[bytes, None]:
        yield b"retry: %d\n\n" % random.randint(1000, 3000)  # so that pages do not all come back at once
        while news := await stream.next():
            message = message_of(news) if isinstance(news, Change) else heartbeat_of(news)
            yield f"{message}\n\n".encode()

    if LONG_BODY in request.environ:
        request.environ[LONG_BODY].append(LongBody(messages(), stream.close))
    else:
        stream.close()  # a plain WSGI server cannot hold it, so the page will poll
    return Response(iter(()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
