"""Decorators that count a view's requests against an allowance in `quota.py`. Moves and pages have none."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import abort

from webapp.web.context import site
from webapp.web.visitors import visitor

P = ParamSpec("P")
T = TypeVar("T")


def _limited_as(allowance: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    def decorate(view: Callable[P, T]) -> Callable[P, T]:
        @wraps(view)
        def limited(*args: P.args, **kwargs: P.kwargs) -> T:
            if not site().quota.take(allowance, visitor().token, visitor().address):
                abort(429)
            return view(*args, **kwargs)

        return limited

    return decorate


new_games = _limited_as("new games")
imports = _limited_as("imports")
searches = _limited_as("searches")
sign_ins = _limited_as("sign-ins")
settings = _limited_as("settings")
offers = _limited_as("offers")
