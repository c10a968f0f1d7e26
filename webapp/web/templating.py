"""What every template can use."""

from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from flask import Flask, request, url_for
from jinja2 import StrictUndefined

from webapp.games.contract import AnyGame, Sight
from webapp.games.records import play_through
from webapp.web import language
from webapp.web.context import local_path, site


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.undefined = StrictUndefined
    jinja.policies["ext.i18n.trimmed"] = True

    @cache
    def parts(game: AnyGame) -> Any:
        """A game's own macros, for the pages that all games share."""
        return jinja.get_template(f"{game.name}/parts.html").module

    jinja.globals |= {
        "parts": parts,
        "cached": lambda macro, *arguments: _render_once(language.current(), macro, *arguments),
        "sample": _sample,
        "games": lambda: site().games.values(),
        "languages": language.LANGUAGES,
        "language": language.current,
        "here": _here,
        "next_page": lambda: local_path(request.args.get("next")),
    }
    jinja.filters |= {"moment": _moment, "duration": _duration}


@lru_cache(maxsize=8192)
def _render_once(_language: str, macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that depends only on its arguments. Most of a board is the same from move to move."""
    return macro(*arguments)


@cache
def _sample(game: AnyGame) -> object:
    setup, moves = game.sample()
    return game.view(setup, play_through(game, setup, moves)[-1].state, Sight())


def _here() -> str:
    """This page's address, to come back to after a form."""
    if request.method == "GET":
        return request.full_path.removesuffix("?")
    slug = (request.view_args or {}).get("slug")
    return url_for("board.show", slug=slug) if slug else ""


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def _duration(milliseconds: int, *, tenths: bool = False) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}" + (f".{milliseconds // 100 % 10}" if tenths else "")
