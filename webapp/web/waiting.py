"""Pages that show their place while a search waits or runs.

Such a page asks again as soon as it is answered. The server sets the pace, by holding each request for a while.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from flask import g, make_response, render_template, request, url_for
from werkzeug import Response

from webapp.games.refusals import Refusal
from webapp.matches.transactions import reading
from webapp.players.visitor import Visitor
from webapp.searches.asking import Queued
from webapp.web.context import RECEIVED, site, wants_partial
from webapp.web.visitors import visitor


def waiting_visitor() -> Visitor:
    """Returns the visitor, for whom a search now raises Queued instead of taking long."""
    request.environ.pop(RECEIVED, None)  # a request that is held on purpose is not logged as slow
    return replace(visitor(), shows_place=True)


def shows_place(view: Callable[[str], Response]) -> Callable[[str], Response]:
    """Gives a match's page a waiting page, which loads the real one when that is ready."""

    @wraps(view)
    def view_or_place(slug: str) -> Response:
        is_poll = wants_partial() and "waiting" in request.args
        if "as" in request.args or (wants_partial() and not is_poll):
            return view(slug)  # a download, or a step in the viewer, has nowhere to show a place
        g.visitor = waiting_visitor()
        try:
            response = view(slug)
            if not is_poll:
                return response
        except Queued as queued:
            return _waiting(slug, queued, is_poll)
        except Refusal:
            if not is_poll:  # after a poll, the page is loaded again and shows the refusal with its ways on
                raise
        return make_response(render_template("game/waiting_place.html", queued=None))

    return view_or_place


def _waiting(slug: str, queued: Queued, is_poll: bool) -> Response:
    with reading(site(), visitor(), slug) as match:
        game = match.game
    template = "game/waiting_place.html" if is_poll else "game/waiting.html"
    poll_url = url_for(str(request.endpoint), slug=slug, waiting=1)
    return make_response(render_template(template, game=game, slug=slug, queued=queued, poll_url=poll_url))
