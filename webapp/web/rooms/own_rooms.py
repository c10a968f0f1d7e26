"""The home page's list of the visitor's classes and rooms."""

from dataclasses import dataclass

from flask import url_for

from webapp.rooms import listing
from webapp.rooms.listing import Summary
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.controls import Control
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class OwnRoom:
    title: str
    url: str
    size: str
    used_at: int
    start: Control | None
    is_taught: bool  # it is a class that the visitor hosts


def own_rooms() -> list[OwnRoom]:
    """Classes come first, and then what was used last."""
    hosted, joined = listing.own_rooms(site(), visitor())
    rooms = sorted([*hosted, *joined], key=lambda room: (not room.row.is_class, -room.row.active_at))
    return [_own_room(room, is_host=room in hosted) for room in rooms]


def _own_room(room: Summary, *, is_host: bool) -> OwnRoom:
    row = room.row
    is_taught = is_host and row.is_class
    can_start = is_taught and not row.code
    start = Control(_("Start the hour"), url_for("rooms.host.reopen", room_id=row.slug)) if can_start else None
    url = url_for("rooms.show", room_id=row.slug)
    return OwnRoom(words.title(row), url, words.size(room), row.active_at, start, is_taught)
