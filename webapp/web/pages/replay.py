"""The replay viewer."""

from flask import Blueprint, render_template
from flask_babel import gettext as _

from webapp.games.contract import Review
from webapp.matches import archive
from webapp.matches.archive import Still
from webapp.web.context import number, site, wants_partial
from webapp.web.visitors import visitor

pages = Blueprint("replay", __name__, url_prefix="/g/<slug>")


@pages.get("/replay")
def show(slug: str) -> str:
    return viewer(archive.replay(site(), visitor().token, slug, number("ply") or 0), _("Replay"))


def viewer(still: Still, heading: str, review: Review | None = None) -> str:
    template = "game/still.html" if wants_partial() else "game/viewer.html"
    return render_template(
        template, still=still, summary=still.summary, game=still.summary.game, heading=heading, review=review
    )
