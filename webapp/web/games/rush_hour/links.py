"""The addresses and buttons that lead to a level. An unpublished level travels whole in its address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from flask import url_for

from webapp.games.contract import AnyGame
from webapp.games.rush_hour.editor import to_query
from webapp.games.rush_hour.level import Level
from webapp.games.rush_hour.library import Card
from webapp.matches.archive import begun_by_leaderboard
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.sharing import shared_link
from webapp.web.visitors import visitor


def level_url(page: str, level: Level, **more: Any) -> str:
    """`page` is one of the editor's views, and `more` is as for `url_for`."""
    values: dict[str, Any] = {**more, **to_query(level)}
    return url_for(f"rush_hour.editor.{page}", **values)


def levels_url(near: Card | None = None) -> str:
    """Leads past the start page's first screen, to the list of levels."""
    if near:
        return url_for("rush_hour.levels", series=near.series, grade=near.grade, _anchor="levels")
    return url_for("rush_hour.levels", _anchor="levels")


def publish_url(level: Level) -> str:
    fields: dict[str, Any] = {**to_query(level)}
    return url_for("rush_hour.made.publish_page", **fields)


def made_url(id: str) -> str:
    return url_for("rush_hour.made.show", level_id=id)


def play_or_continue(
    game: AnyGame, level_id: str, play_label: str, continue_label: str, begun: dict[str, str] | None = None
) -> Control | Link:
    """A level that the player has begun goes on where they left it. A page that has read `begun` passes it on."""
    if begun is None:
        begun = begun_by_leaderboard(site(), visitor(), game)
    if slug := begun.get(level_id):
        return Link(continue_label, url_for("board.show", slug=slug), style="primary")
    return new_game(game, play_label, primary=True, level=level_id)


@dataclass(frozen=True)
class OwnLevel:
    """Holds what the editor, a shared link and the publishing page show of an unpublished level."""

    start: Level
    fields: Mapping[str, str]  # that carry it in a form
    buttons: Sequence[Control | Link]
    share_url: str
    edit_url: str
    publish_url: str
    verdict_url: str
    verdict_id: str  # differs for each level, so htmx takes the element for a new one and loads it again


def own_level(game: AnyGame, level: Level, *, editing: bool) -> OwnLevel:
    fields = to_query(level)
    return OwnLevel(
        start=level,
        fields=fields,
        buttons=_buttons(game, level, editing),
        share_url=shared_link(level_url("shared", level)).url,
        edit_url=level_url("edit", level),
        publish_url=publish_url(level),
        verdict_url=level_url("verdict", level),
        verdict_id="-".join(["verdict", *fields.values()]),
    )


def _buttons(game: AnyGame, level: Level, editing: bool) -> list[Control | Link]:
    play = new_game(game, _("Play"), primary=True, text=msgspec.json.encode(level).decode())
    export = Link(_("Export"), level_url("export", level), "download", id="export", download="level.json")
    if editing:
        return [play, Link(_("Publish"), publish_url(level), id="publish"), export]
    return [play, Link(_("Edit"), level_url("edit", level), "pen"), export]
