"""A level as JSON that a person wrote. Unlike a record, it may have comments and loosely written numbers."""

import re
from typing import Any, get_args

from webapp.games.reading import read_as, read_choice
from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour.level import Draft, Exit, Level, checked
from webapp.games.rush_hour.spellings import CAR_NAMES, LEVEL_NAMES, OtherNames, means

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*"?)|(?:#|//).*')
_OPENING = re.compile(r'\s*(\{|\[\s*([\[\]{"]|$))')  # not a title such as [Level 1]
_CARS_KEY = re.compile(r'"cars"\s*:')
_OPTIONAL = ("boardSize", "walls", "exit", "keepExitClear", "isMain")
_CHOICES = {"exit": get_args(Exit), "orientation": ("horizontal", "vertical")}
_EXTENTS = ("length", "width", "height")


def without_comments(text: str) -> str:
    """Removes the comments, so that every line keeps its number."""
    return _STRING_OR_COMMENT.sub(r"\1", text)


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text) or _CARS_KEY.search(text))


def read_json_level(data: object) -> Level:
    if isinstance(data, dict):
        _check_keys(data, LEVEL_NAMES)
        for car in _objects(data.get("cars")):
            _check_keys(car, CAR_NAMES)
        for wall in _objects(data.get("walls")):
            _check_wall(wall)
    return checked(read_as(Draft, data, strict=False))


def _objects(items: object) -> list[dict[str, Any]]:
    """Returns the objects in a list. Anything else is left for `read_as` to refuse."""
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _check_keys(data: dict[str, Any], names: OtherNames) -> None:
    for key, value in data.items():
        if key in names:
            if key in _CHOICES and isinstance(value, str):
                read_choice(data, key, _CHOICES[key])
        elif known := _stands_for(key, data, names):
            raise Malformed(
                "“%(key)s” is not a word that levels use. Did you mean “%(known)s”?", key=excerpt(key), known=known
            )


def _stands_for(key: str, data: dict[str, Any], names: OtherNames) -> str | None:
    """Finds the known key that this one replaces or contradicts. Beside a car's `id`, a `name` is only a name."""
    for known in names:
        settled = known in data and (known not in _OPTIONAL or data[known] == data[key])
        if not settled and means(key, known, names):
            return known
    return None


def _check_wall(wall: dict[str, Any]) -> None:
    for key in _EXTENTS:
        if wall.get(key, 1) != 1:
            raise Malformed("A wall is one cell, so it cannot have “%(key)s”.", key=key)
