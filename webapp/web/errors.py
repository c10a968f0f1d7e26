"""Every failure gets a page that names its cause; under htmx, a notice."""

from flask import Flask, Response, current_app, make_response, render_template
from flask_babel import gettext as _
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from webapp.errors import Busy, Forbidden, NotFound, Stale, Veiled
from webapp.games.refusals import Refusal
from webapp.store.database import Unavailable
from webapp.web.context import wants_partial
from webapp.web.language import explain


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotFound, lambda _error: _page(404, _("This game does not exist, or has been deleted.")))
    app.register_error_handler(Refusal, lambda refusal: _page(status_of(refusal), explain(refusal)))
    app.register_error_handler(Veiled, _veiled)
    app.register_error_handler(Unavailable, _unavailable)


def status_of(refusal: Refusal) -> int:
    kinds = {Forbidden: 403, Stale: 409, Busy: 429}
    return next((status for kind, status in kinds.items() if isinstance(refusal, kind)), 422)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        return _page(400, _("This form no longer matches your cookie. Allow cookies, reload the page and try again."))
    messages = {
        404: _("There is no page at this address."),
        413: _("That is too large. The limit is 1 MB."),
        429: _("That is too many in a short time. Wait a minute and try again."),
        500: _("Something broke on our side. Every move that was answered is saved."),
    }
    response = _page(error.code or 500, messages.get(error.code or 500, _("The site cannot answer this request.")))
    if error.code == 429:
        response.retry_after = 60
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _unavailable(error: Unavailable) -> Response:
    current_app.logger.error("The database is unavailable: %s", error)
    response = _page(
        503, _("The site cannot reach or write to its database just now. Nothing is lost; try again soon.")
    )
    response.retry_after = 5
    return response


def _veiled(veiled: Veiled) -> Response:
    if wants_partial():
        return _page(403, _("This game is not open to you. Reload the page to see why."))
    return make_response(render_template("game/veiled.html", veiled=veiled), 403)


def _page(status: int, message: str) -> Response:
    if wants_partial():
        headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}
        return make_response(render_template("site/notice.html", message=message), status, headers)
    return make_response(render_template("site/error.html", status=status, message=message), status)
