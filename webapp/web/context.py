"""What a view needs to know about the request: the site, its fields, and where to go next."""

import re
import time

from flask import Flask, current_app, redirect, request, url_for
from werkzeug import Response
from werkzeug.routing import BaseConverter

from webapp.choices import Chosen
from webapp.games.contract import AnyGame
from webapp.settings import Settings
from webapp.site import Site

# What `asgi.py` puts in the WSGI environ.
RECEIVED = "asobiba.received"  # `time.monotonic()` when the whole request had come in
LONG_BODY = "asobiba.long_body"  # a list, to which a view may add one
HAS_LEFT = "asobiba.has_left"  # tells whether the client has hung up

_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,2000}")
_NUMBER = re.compile("[0-9]{1,9}")


def install(app: Flask, site: Site, settings: Settings) -> None:
    class GameConverter(BaseConverter):
        regex = f"(?:{'|'.join(map(re.escape, site.games))})"

        def to_python(self, value: str) -> AnyGame:
            return site.games[value]

        def to_url(self, value: AnyGame | str) -> str:
            return value if isinstance(value, str) else value.name

    app.extensions["site"] = site
    app.url_map.converters["game"] = GameConverter
    app.extensions["settings"] = settings
    site.choices.fix(generated_names_only=settings.generated_names_only, play_anyone=settings.play_anyone)
    app.before_request(_keep_choices_current)
    app.jinja_env.globals |= {"site_choices": site_choices, "wants_partial": wants_partial}


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def site_choices() -> Chosen:
    return site().choices.current


def _keep_choices_current() -> None:
    if request.endpoint not in ("static", "home.health"):
        site().choices.refresh_if_old()


def arrived_at() -> int:
    """Returns when the request reached the server, which may be before a thread was free for it."""
    now = time.monotonic()
    waited: float = now - request.environ.get(RECEIVED, now)
    return site().now() - int(waited * 1000)


def wants_partial() -> bool:
    """With `hx-select`, htmx asks for the whole page and picks out the part itself."""
    headers = request.headers
    wants_page = headers.get("HX-Request-Type") == "full" or "HX-History-Restore-Request" in headers
    return headers.get("HX-Request") == "true" and not wants_page


def from_outbox() -> bool:
    """Tells whether a page's script sent the request, and stays where it is until told otherwise."""
    return "Asobiba-Outbox" in request.headers


def number(name: str) -> int | None:
    text = request.values.get(name, "")
    return int(text) if _NUMBER.fullmatch(text) else None


def see_other(endpoint: str, **values: object) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def load_page(url: str) -> Response:
    """Answers a script's request by sending its whole page to `url`."""
    return Response(status=204, headers={"HX-Redirect": url})


def here() -> str:
    """Returns this page's address, to come back to after a form."""
    if request.method == "GET":
        return request.full_path.removesuffix("?")
    slug = (request.view_args or {}).get("slug")
    return url_for("board.show", slug=slug) if slug else ""


def local_path(path: str | None) -> str | None:
    """Returns the path if it stays on this site."""
    return path if path and _LOCAL_PATH.fullmatch(path) else None


def go_back(endpoint: str = "home.index", **values: object) -> Response:
    """Redirects to the form's `next`, or else to `endpoint`."""
    path = local_path(request.values.get("next"))
    return redirect(path, 303) if path else see_other(endpoint, **values)
