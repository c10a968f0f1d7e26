"""The replay viewer."""

from flask import Blueprint, make_response, render_template
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.web.context import number, site, wants_partial
from webapp.web.language import gettext as _
from webapp.web.view_models.replay import Frame, frame_of
from webapp.web.visitors import visitor

pages = Blueprint("replay", __name__, url_prefix="/g/<slug>")


@pages.get("/replay")
def show(slug: str) -> Response:
    def frame_in(match: Match) -> Frame:
        match.kind.check(Action.REPLAY)
        ply = asked_ply(match.row.ply)
        return frame_of(match, _("Replay"), match.history.at(ply), ply, match.row.ply)

    return viewer(spoilers.watch(site(), visitor(), slug, frame_in))


def asked_ply(last_ply: int) -> int:
    return min(number("ply") or 0, last_ply)


def viewer(frame: Frame) -> Response:
    """The address keeps the place, so that a reload or a change of language does too."""
    template = "game/replay_frame.html" if wants_partial() else "game/replay.html"
    page = render_template(template, frame=frame, game=frame.summary.game)
    return make_response(page, {"HX-Replace-Url": frame.url_at(frame.ply)})
