"""A tutor's review of a finished match, and its own game with the same deal."""

from flask import Blueprint, render_template
from werkzeug import Response

from webapp.coaching import studies
from webapp.errors import Busy
from webapp.matches.transactions import reading
from webapp.searches.asking import Queued
from webapp.searches.line import Urgency
from webapp.web import limits
from webapp.web.context import number, site
from webapp.web.pages.replay import asked_ply, viewer
from webapp.web.view_models.opinions import bots_frame, bots_score, opinion_frame
from webapp.web.visitors import visitor
from webapp.web.waiting import shows_place, waiting_visitor

pages = Blueprint("tutor", __name__, url_prefix="/g/<slug>")


def review(slug: str) -> Response:
    """A review opens at the first marked move."""
    remarks = studies.remarks(site(), visitor(), slug)
    ply = next(iter(studies.marked(remarks)), 0) if number("ply") is None else asked_ply(len(remarks))
    with reading(site(), visitor(), slug) as match:
        frame = opinion_frame(match, remarks, ply)
    return viewer(frame)


@pages.get("/bot")
@limits.searches
@shows_place
def watch(slug: str) -> Response:
    moves = [move for move in studies.own_game(site(), visitor(), slug) if move]
    with reading(site(), visitor(), slug) as match:
        frame = bots_frame(match, moves, asked_ply(len(moves)))
    return viewer(frame)


@pages.get("/bot/score")
@limits.searches
def score(slug: str) -> str:
    try:
        moves = studies.own_game(site(), waiting_visitor(), slug, Urgency.UNASKED)
    except Queued as queued:
        return render_template("game/bots_score.html", slug=slug, queued=queued, held_up=False)
    except Busy:
        return render_template("game/bots_score.html", slug=slug, held_up=True)
    with reading(site(), visitor(), slug) as match:
        comparison = bots_score(match, moves)
    return render_template("game/bots_score.html", slug=slug, comparison=comparison)
