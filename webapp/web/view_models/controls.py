"""Buttons and links, as `ui.button` lays them out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from flask import url_for

from webapp.games.contract import AnyGame


class Cost(NamedTuple):
    question: str
    yes: str
    is_calm: bool = False  # its answer is not in red, since little is lost


@dataclass(frozen=True)
class Link:
    posts: ClassVar = False

    label: str
    url: str
    icon: str | None = None
    id: str | None = None
    style: str | None = None  # more classes
    download: str | None = None  # the file's name


@dataclass(frozen=True)
class Control:
    """A control is a button that POSTs. With a cost, it asks first."""

    posts: ClassVar = True

    label: str
    url: str
    icon: str | None = None
    id: str | None = None
    style: str | None = None
    fields: Mapping[str, object] = field(default_factory=dict)
    cost: Cost | None = None
    swaps_board: bool = False  # htmx swaps in the board that answers
    kind: str | None = None  # what the outbox must know about it; `ui.posts_to` lists the kinds
    enabled: bool = True
    key: str | None = None  # that presses it


def new_game(game: AnyGame, label: str, *, primary: bool = False, **fields: object) -> Control:
    style = "primary" if primary else None
    return Control(label, url_for("games.new", game=game), style=style, fields=fields, kind="start")
