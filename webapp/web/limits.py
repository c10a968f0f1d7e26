"""How often the costly things may be asked for. Moves and pages are not limited.

A whole school may share one address, so its allowance is far larger than one visitor's. Each worker counts for itself.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from flask import Flask, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from werkzeug import Response

from webapp.web.visitors import visitor

View = TypeVar("View", bound=Callable[..., Any])


class PerMinute(NamedTuple):
    visitor: int
    address: int


ALLOWANCES = {
    "new games": PerMinute(120, 4_000),
    "imports": PerMinute(30, 300),
    "searches": PerMinute(600, 6_000),
    "sign-ins": PerMinute(20, 400),
    "settings": PerMinute(60, 2_000),
    "offers": PerMinute(120, 4_000),
}

_limiter = Limiter(get_remote_address, storage_uri="memory://")


def install(app: Flask, *, enabled: bool) -> None:
    app.config["RATELIMIT_ENABLED"] = enabled
    _limiter.init_app(app)


@_limiter.request_filter
def _is_a_move() -> bool:
    """It has no limit, and this saves looking for one."""
    return request.endpoint == "board.move"


class SharedAllowance:
    """A decorator for the views that draw on one allowance."""

    def __init__(self, name: str) -> None:
        self._by_visitor = _limiter.shared_limit(
            lambda: f"{ALLOWANCES[name].visitor}/minute", name, key_func=lambda: visitor().token
        )
        self._by_address = _limiter.shared_limit(
            lambda: f"{ALLOWANCES[name].address}/minute", f"{name} by address", deduct_when=_was_let_in
        )

    def __call__(self, view: View) -> View:
        return cast(View, self._by_visitor(self._by_address(view)))


def _was_let_in(response: Response) -> bool:
    """One visitor who keeps knocking must not use up the allowance of everyone at their address."""
    return response.status_code != 429


new_games = SharedAllowance("new games")
imports = SharedAllowance("imports")
searches = SharedAllowance("searches")
sign_ins = SharedAllowance("sign-ins")
settings = SharedAllowance("settings")
offers = SharedAllowance("offers")
