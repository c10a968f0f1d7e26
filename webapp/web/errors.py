"""Every failure names its cause: on the form that was posted, in a notice, or on a page of its own."""

from flask import Flask, Response, make_response, render_template, request, url_for
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from webapp.errors import (
    BadRequest,
    Busy,
    Forbidden,
    NoSuchAssignment,
    NoSuchDuel,
    NoSuchLevel,
    NoSuchPlayer,
    NoSuchRoom,
    NotFound,
    Paused,
    RankedElsewhere,
    Stale,
    Withheld,
    WrongCode,
)
from webapp.games.refusals import Refusal
from webapp.store.database import Unavailable
from webapp.web import request_log, typed_forms
from webapp.web.context import from_outbox, wants_partial
from webapp.web.language import gettext as _
from webapp.web.view_models.withheld import ways_on, withheld_view

_STATUSES = {
    BadRequest: 400,
    Paused: 409,
    Forbidden: 403,
    NoSuchAssignment: 404,
    NoSuchDuel: 404,
    NoSuchLevel: 404,
    NoSuchPlayer: 404,
    NoSuchRoom: 404,
    WrongCode: 404,
    Stale: 409,
    Busy: 429,
}
_HTTP_ERRORS = {
    404: Refusal("There is no page at this address. Check the link, or go to the home page."),
    413: Refusal("That text is too large. The limit is 1 MB, so make it shorter."),
    429: Refusal("That is too many in a short time. Wait a minute and try again."),
    500: Refusal("Something broke on the site. It is not your fault, and your earlier moves are saved. Try again."),
}


def install(app: Flask) -> None:
    request_log.install(app)
    app.add_template_global(ways_on)
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(typed_forms.FileTooLarge, _file_too_large)
    app.register_error_handler(NotFound, _not_found)
    app.register_error_handler(Withheld, _withheld)
    app.register_error_handler(Unavailable, _unavailable)


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def error_page(status: int, error: Refusal) -> str:
    if isinstance(error, RankedElsewhere):
        return render_template("game/giving_up.html", status=status, error=error, game_url=_game_asked_about())
    headings = {403: _("This is not open to you"), 404: _("A dead end"), 500: _("A breakdown"), 503: _("A short stop")}
    heading = headings.get(status, _("That did not work"))
    return render_template("site/error.html", status=status, heading=heading, error=error, game_url=_game_asked_about())


def _game_asked_about() -> str | None:
    """Help that cannot be given leaves its game as it was, so that is the way on."""
    slug = (request.view_args or {}).get("slug")
    return url_for("board.show", slug=slug) if slug and request.blueprint == "coach" else None


def refused(refusal: Refusal) -> Response:
    status = status_of(refusal)
    if not isinstance(refusal, BadRequest) and (form := typed_forms.show_again(refusal)):
        return make_response(form, status)
    return _failure(status, refusal)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _failure(
        status, _HTTP_ERRORS.get(status, Refusal("The site cannot do that. Go back, and try something else."))
    )
    if status == 429:
        response.retry_after = 60
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _file_too_large(_error: typed_forms.FileTooLarge) -> Response:
    return _failure(413, Refusal("That file is too large. The limit is 1 MB, so choose a smaller file."))


def _not_found(_error: NotFound) -> Response:
    return _failure(404, Refusal("This game does not exist, or has been deleted."))


def _unavailable(error: Unavailable) -> Response:
    request_log.log_failure(error)
    cause = Refusal("The site cannot open or save games just now. Nothing is lost. Try again soon.")
    response = _failure(503, cause)
    response.retry_after = 2  # no longer, since a player's clock runs again as soon as the database is back
    return response


def _withheld(withheld: Withheld) -> Response:
    if wants_partial() or from_outbox():
        return _failure(403, Refusal("This game is not open to you. Reload the page to see why."))
    return make_response(render_template("game/withheld.html", withheld=withheld_view(withheld)), 403)


def _failure(status: int, error: Refusal) -> Response:
    if wants_partial() or from_outbox():
        headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}
        return make_response(render_template("site/notice.html", error=error), status, headers)
    try:
        # A page that has just broken would break again.
        form = None if status == 500 and request.method == "GET" else typed_forms.show_again(error)
    except Unavailable:
        form = None
    return make_response(form or error_page(status, error), status)
