"""What every template can use."""

from collections.abc import Callable, Hashable, MutableMapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined

from webapp.web import language
from webapp.web.context import here, local_path
from webapp.web.presenter import presenter_of
from webapp.web.view_models import words
from webapp.web.view_models.controls import new_game


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Copies the globals, since Jinja's ChainMap is slow at every import. So add globals before any rendering."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.globals |= {
        "presenter_of": presenter_of,
        "new_game": new_game,
        "cached": lambda macro, *arguments: _render_once(language.current(), macro, *arguments),
        "language_names": language.names,
        "language": language.current,
        "here": here,
        "next_page": lambda: local_path(request.args.get("next")),
    }
    jinja.filters |= {"moment": _moment, "duration": words.duration, "moves": words.moves, "days": words.days}
    jinja.filters["rank"] = words.rank


@lru_cache(maxsize=8192)
def _render_once(_language: str, macro: Callable[..., str], *arguments: Hashable) -> str:
    """Caches a macro that depends only on its arguments. Most of a board is the same from move to move."""
    return macro(*arguments)


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
