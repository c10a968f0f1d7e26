"""The replay viewer."""

from flask import Blueprint, make_response, render_template, request
from flask_babel import gettext as _
from werkzeug import Response

from webapp.games.contract import Review
from webapp.matches import access
from webapp.matches.transactions import reading
from webapp.web.context import number, site, wants_partial
from webapp.web.snapshots import Still, still_of
from webapp.web.visitors import visitor

pages = Blueprint("replay", __name__, url_prefix="/g/<slug>")


@pages.get("/replay")
def show(slug: str) -> Response:
    with reading(site(), visitor(), slug) as match:
        access.check_moves(match)
        ply = min(number("ply") or 0, match.row.ply)
        still = still_of(match, match.history.at(ply), ply, match.row.ply)
    return viewer(still, _("Replay"))


def viewer(still: Still, heading: str, review: Review | None = None) -> Response:
    """The address keeps the place, so that a reload or a change of language does too."""
    template = "game/still.html" if wants_partial() else "game/viewer.html"
    page = render_template(
        template, still=still, summary=still.summary, game=still.summary.game, heading=heading, review=review
    )
    return make_response(page, {"HX-Replace-Url": f"{request.path}?ply={still.ply}"})
