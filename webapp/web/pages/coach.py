"""Hints, solutions and reviews."""

from flask import Blueprint
from flask_babel import gettext as _
from werkzeug import Response

from webapp.coaching import hints, spoilers
from webapp.matches.transactions import reading
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site
from webapp.web.pages.board import act, change_after
from webapp.web.pages.replay import viewer
from webapp.web.snapshots import still_of
from webapp.web.visitors import visitor

pages = Blueprint("coach", __name__, url_prefix="/g/<slug>")


@pages.post("/hint")
@limits.searches
def hint(slug: str) -> Response:
    return change_after(slug, lambda: hints.find_hint(site(), visitor(), slug, number("revision")))


@pages.get("/solution")
@limits.searches
def solution(slug: str) -> Response:
    steps = hints.solution(site(), visitor(), slug)
    last_ply = len(steps) - 1
    ply = min(number("ply") or 0, last_ply)
    with reading(site(), visitor(), slug) as match:
        still = still_of(match, steps[ply], ply, last_ply)
    return viewer(still, _("Solution"))


@pages.get("/review")
@limits.searches
def review(slug: str) -> Response:
    steps, found = hints.review(site(), visitor(), slug)
    last_ply = len(steps) - 1
    ply = min(number("ply") or 0, last_ply)
    better = found.remarks[ply].better if ply < last_ply else ""
    with reading(site(), visitor(), slug) as match:
        still = still_of(match, steps[ply], ply, last_ply, better)
    return viewer(still, _("Review"), found)


@pages.post("/<any(solution, review):page>")
@limits.settings
def accept(slug: str, page: str) -> Response:
    act(slug, spoilers.accept)
    return go_back(f"coach.{page}", slug=slug)


@pages.post("/retry")
@limits.new_games
def retry(slug: str) -> Response:
    return see_other("board.show", slug=act(slug, lambda match: hints.retry(match, number("ply"))))
