"""Beat this game."""

from flask import Blueprint, render_template
from werkzeug import Response

from webapp.kinds import challenge
from webapp.matches.transactions import reading
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.pages.board import act
from webapp.web.view_models.challenges import challenge_view
from webapp.web.visitors import visitor

pages = Blueprint("challenges", __name__, url_prefix="/g/<slug>")


@pages.get("/challenge")
def show(slug: str) -> str:
    with reading(site(), visitor(), slug) as match:
        challenge.check(match)
        shown = challenge_view(match)
    return render_template("game/challenge.html", challenge=shown, game=shown.rival.game)


@pages.post("/challenge")
@limits.new_games
def accept(slug: str) -> Response:
    return see_other("board.show", slug=act(slug, challenge.accept))
