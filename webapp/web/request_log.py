"""Logs requests that fail or are slow. A line names the route and never the path, which may be a secret link."""

import logging
import re
import time
from contextlib import suppress

from flask import Flask, Response, request, session
from werkzeug.exceptions import HTTPException

from webapp.logs import PRIVATE_VALUES
from webapp.web.context import RECEIVED

SLOW = 1  # second, from when the whole request had come in
_SHORTEST_SECRET = 4  # characters; hiding every "1" or "on" would garble the message
# An error may quote one child's name out of a roster, and a name may be short.
_NAME_FIELDS = ("names", "name", "reading")
_NAME_PARTS = re.compile(r"[^\W\d_]{2,}")
_MOST_NAME_PARTS = 2_000

_log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    # Flask's own line quotes the path.
    app.log_exception = lambda exc_info: log_failure(exc_info[1])  # type: ignore[method-assign]
    app.after_request(_log_if_slow)


def log_failure(error: BaseException | None) -> None:
    _log.error("%s failed", _route(), exc_info=error, extra={PRIVATE_VALUES: _what_was_sent()})


def _log_if_slow(response: Response) -> Response:
    received = request.environ.get(RECEIVED)
    if received is not None and (seconds := time.monotonic() - received) >= SLOW:
        _log.warning("%s was slow: %.1f s, status %d", _route(), seconds, response.status_code)
    return response


def _route() -> str:
    return f"{request.method} {request.url_rule or '(no route)'}"


def _what_was_sent() -> set[str]:
    sent = [*(request.view_args or {}).values(), *session.values(), *request.access_route]
    sent += [value for fields in (request.args, request.cookies) for _name, value in fields.items(multi=True)]
    names = []
    with suppress(HTTPException):  # a form that is too large to read
        sent += [value for _name, value in request.form.items(multi=True)]
        names = _NAME_PARTS.findall(" ".join(request.form.get(field, "") for field in _NAME_FIELDS))
    secrets = {value for value in sent if isinstance(value, str) and len(value) >= _SHORTEST_SECRET}
    return secrets | set(names[:_MOST_NAME_PARTS])
