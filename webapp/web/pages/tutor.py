"""A tutor's review of a finished match, and its own game with the same deal."""

from flask import Blueprint, make_response, render_template
from werkzeug import Response

from webapp.coaching import studies
from webapp.coaching.studies import Study
from webapp.games.parts import Remark
from webapp.matches.transactions import reading
from webapp.web import limits
from webapp.web.context import number, site
from webapp.web.pages.replay import asked_ply, viewer
from webapp.web.view_models.opinions import bots_frame, bots_score, opinion_frame
from webapp.web.visitors import visitor

pages = Blueprint("tutor", __name__, url_prefix="/g/<slug>")


def review(slug: str) -> Response:
    """A review opens at the first marked move."""
    study = studies.remarks(site(), visitor(), slug)
    with reading(site(), visitor(), slug) as match:
        if not study.finished:
            return _progress(match.game, slug, study)
        ply = next(iter(studies.marked(study.findings)), 0) if number("ply") is None else asked_ply(study.total)
        frame = opinion_frame(match, study.findings, ply)
    return viewer(frame)


@pages.get("/bot")
@limits.searches
def watch(slug: str) -> Response:
    study = studies.own_game(site(), visitor(), slug)
    with reading(site(), visitor(), slug) as match:
        if not study.finished:
            return _progress(match.game, slug, study)
        moves = [move for move in study.findings if move]
        frame = bots_frame(match, moves, asked_ply(len(moves)))
    return viewer(frame)


@pages.get("/bot/score")
@limits.searches
def score(slug: str) -> str:
    study = studies.own_game(site(), visitor(), slug)
    if not study.finished:
        return render_template("game/bots_score.html", slug=slug, held_up=study.held_up)
    with reading(site(), visitor(), slug) as match:
        comparison = bots_score(match, study.findings)
    return render_template("game/bots_score.html", slug=slug, comparison=comparison)


def _progress(game: object, slug: str, study: Study[Remark] | Study[str]) -> Response:
    return make_response(render_template("game/studying.html", game=game, slug=slug, study=study))
