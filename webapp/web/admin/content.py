"""Taking down results, published levels and rooms."""

from flask import Blueprint, flash, render_template, request
from werkzeug import Response

from webapp.admin import content, search
from webapp.web import limits
from webapp.web.admin import rows
from webapp.web.context import go_back, site
from webapp.web.language import gettext as _
from webapp.web.visitors import visitor

pages = Blueprint("content", __name__)


@pages.post("/results/<slug>/remove")
@limits.settings
def remove_result(slug: str) -> Response:
    content.remove_result(site(), visitor(), slug)
    flash(_("The result has been removed."))
    return go_back("admin.people.search")


@pages.get("/levels")
def levels() -> str:
    found = search.search_levels(site(), request.args.get("q", ""))
    return render_template("admin/levels.html", found=[rows.of_level(level) for level in found], most=search.MOST)


@pages.post("/levels/<level_id>/remove")
@limits.settings
def remove_level(level_id: str) -> Response:
    content.remove_level(site(), visitor(), level_id)
    flash(_("The level has been removed."))
    return go_back(".levels")


@pages.get("/rooms")
def rooms() -> str:
    found = search.search_rooms(site(), request.args.get("q", ""))
    return render_template("admin/rooms.html", found=[rows.of_room(*each) for each in found], most=search.MOST)


@pages.post("/rooms/<room_id>/remove")
@limits.settings
def remove_room(room_id: str) -> Response:
    content.remove_room(site(), visitor(), room_id)
    flash(_("The room has been removed."))
    return go_back(".rooms")
