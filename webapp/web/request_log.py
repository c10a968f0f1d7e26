"""Logs requests that fail, and sums up slow ones. A line names routes and never a path, which may be a secret link."""

import logging
import re
import threading
import time
from collections import Counter
from contextlib import suppress

from flask import Flask, Response, request, session
from werkzeug.exceptions import HTTPException

from webapp.logs import PRIVATE_VALUES
from webapp.web.context import RECEIVED

SLOW = 1  # second, from when the whole request had come in
_MOST_ROUTES = 5  # in one line
_SHORTEST_SECRET = 4  # characters; hiding every "1" or "on" would garble the message
# An error may quote one child's name out of a roster, and a name may be short.
_NAME_FIELDS = ("names", "name", "reading")
_NAME_PARTS = re.compile(r"[^\W\d_]{2,}")
_MOST_NAME_PARTS = 2_000

_log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    # Flask's own line quotes the path.
    app.log_exception = lambda exc_info: log_failure(exc_info[1])  # type: ignore[method-assign]
    app.after_request(_SlowRequests().note)


def log_failure(error: BaseException | None) -> None:
    _log.error("%s failed", _route(), exc_info=error, extra={PRIVATE_VALUES: _what_was_sent()})


class _SlowRequests:
    """Logs a slow request at once, and sums up those that follow it in a line a minute."""

    def __init__(self) -> None:
        self._unlogged: list[tuple[float, str]] = []  # seconds and route
        self._is_summing_up = False
        self._lock = threading.Lock()

    def note(self, response: Response) -> Response:
        received = request.environ.get(RECEIVED)
        if received is not None and (seconds := time.monotonic() - received) >= SLOW:
            with self._lock:
                self._unlogged.append((seconds, _route()))
                if not self._is_summing_up:
                    self._is_summing_up = True
                    threading.Thread(target=self._sum_up, name="slow requests", daemon=False).start()
        return response

    def _sum_up(self) -> None:
        while slow := self._take():
            commonest = Counter(route for _seconds, route in slow).most_common(_MOST_ROUTES)
            routes = ", ".join(f"{count} {route}" for route, count in commonest)
            _log.warning("Slow requests: %d (%s). The slowest took %.1f s: %s", len(slow), routes, *max(slow))
            _wait_a_minute()

    def _take(self) -> list[tuple[float, str]]:
        with self._lock:
            slow, self._unlogged = self._unlogged, []
            self._is_summing_up = bool(slow)
        return slow


def _wait_a_minute() -> None:
    threading.main_thread().join(60)  # which ends early if the server stops, so that the last line is not lost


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
