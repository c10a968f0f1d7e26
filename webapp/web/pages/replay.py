"""The replay viewer."""

from flask import Blueprint, render_template

from webapp.play import archive
from webapp.play.archive import Still
from webapp.web.context import number, site, visitor, wants_partial

pages = Blueprint("replay", __name__, url_prefix="/g/<slug>")


@pages.get("/replay")
def show(slug: str) -> str:
    return _viewer(archive.replay(site(), visitor(), slug, number("ply") or 0))


def _viewer(still: Still) -> str:
    template = "game/still.html" if wants_partial() else "game/viewer.html"
    return render_template(template, still=still, summary=still.summary, game=still.summary.game)
