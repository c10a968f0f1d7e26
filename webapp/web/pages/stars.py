"""A game's overall ranking by stars."""

from flask import Blueprint, abort, render_template

from webapp.games.contract import AnyGame
from webapp.rankings import stars
from webapp.rankings.stars import StarEntry
from webapp.web.context import site
from webapp.web.view_models import words
from webapp.web.view_models.leaderboards import Row
from webapp.web.visitors import visitor

pages = Blueprint("stars", __name__)


@pages.get("/<game:game>/stars")
def show(game: AnyGame) -> str:
    if not game.has_stars:
        abort(404)
    entries = stars.top_entries(site(), visitor(), game.name)
    return render_template("game/stars.html", game=game, rows=[_row(entry) for entry in entries])


def _row(entry: StarEntry) -> Row:
    return Row(
        rank=words.rank(entry.rank),
        identity=entry.identity,
        own=entry.own,
        result=words.stars(entry.stars),
        note=None,
        achieved_at=entry.achieved_at,
        replay_url=None,
    )
