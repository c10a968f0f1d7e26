"""A level that lives in an address, as the editor and a shared link show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from webapp.games.contract import AnyGame
from webapp.games.rush_hour.editor import to_query
from webapp.games.rush_hour.level import Level
from webapp.web.games.rush_hour.addresses import level_url, publish_url
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.sharing import shared_link


@dataclass(frozen=True)
class OwnLevel:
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
