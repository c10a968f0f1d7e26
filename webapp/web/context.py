"""What a view needs to know about the request: the site, the visitor, and where to go next."""

import re

from flask import Flask, current_app, redirect, request, session, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from webapp.games.contract import AnyGame
from webapp.players.accounts import new_token
from webapp.site import Site

_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,2000}")
_NUMBER = re.compile("[0-9]{1,9}")


def install(app: Flask, site: Site) -> None:
    class GameConverter(BaseConverter):
        regex = f"(?:{'|'.join(map(re.escape, site.games))})"

        def to_python(self, value: str) -> AnyGame:
            return site.games[value]

        def to_url(self, value: AnyGame | str) -> str:
            return value if isinstance(value, str) else value.name

    app.extensions["site"] = site
    app.url_map.converters["game"] = GameConverter
    app.before_request(_renew_cookie)


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def visitor() -> str:
    """Made before the first form is sent, so that a double click cannot make two players."""
    if "visitor" not in session:
        session["visitor"] = new_token()
    return str(session["visitor"])


def _renew_cookie() -> None:
    if (
        request.method == "GET"
        and request.endpoint not in ("static", "home.health", "home.manifest", "online.events")
        and not wants_partial()
    ):
        visitor()
        session.permanent = True


def wants_partial() -> bool:
    return request.headers.get("HX-Request") == "true" and "HX-History-Restore-Request" not in request.headers


def number(name: str) -> int | None:
    text = request.values.get(name, "")
    return int(text) if _NUMBER.fullmatch(text) else None


def see_other(endpoint: str, **values: object) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def next_path() -> str | None:
    """The form's `next`, if it stays on this site."""
    path = request.values.get("next", "")
    return path if _LOCAL_PATH.fullmatch(path) else None


def go_back(endpoint: str = "home.index", **values: object) -> Response:
    return redirect(path, 303) if (path := next_path()) else see_other(endpoint, **values)
