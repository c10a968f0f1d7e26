"""Hints, solutions and reviews."""

from flask import Blueprint
from flask_babel import gettext as _
from werkzeug import Response

from webapp.coaching import hints as coaching
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site
from webapp.web.pages.board import change
from webapp.web.pages.replay import viewer
from webapp.web.visitors import visitor

pages = Blueprint("coach", __name__, url_prefix="/g/<slug>")


@pages.post("/hint")
@limits.searches
def hint(slug: str) -> Response:
    return change(slug, coaching.hint, number("revision"))


@pages.get("/solution")
@limits.searches
def solution(slug: str) -> str:
    return viewer(coaching.solution(site(), visitor().token, slug, number("ply") or 0), _("Solution"))


@pages.get("/review")
@limits.searches
def review(slug: str) -> str:
    still, found = coaching.review(site(), visitor().token, slug, number("ply") or 0)
    return viewer(still, _("Review"), found)


@pages.post("/<any(solution, review):page>")
@limits.settings
def accept(slug: str, page: str) -> Response:
    coaching.accept_spoiler(site(), visitor().token, slug)
    return go_back(f"coach.{page}", slug=slug)


@pages.post("/retry")
@limits.new_games
def retry(slug: str) -> Response:
    return see_other("board.show", slug=coaching.retry(site(), visitor().token, slug, number("ply")))
