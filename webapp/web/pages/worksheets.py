"""Worksheets to print, their answers, and the pages that their QR codes lead to."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.coaching import answers
from webapp.errors import IsSpoiler, NoSuchLevel
from webapp.games.contract import AnyGame, Viewpoint
from webapp.games.reading import read_switch
from webapp.games.refusals import Malformed, Refusal
from webapp.teaching.tasks import Task
from webapp.web import limits
from webapp.web.context import go_back, site
from webapp.web.paper import Paper, Problem
from webapp.web.presenter import presenter_of
from webapp.web.teaching.picker import MOST_PICTURES, picker_of
from webapp.web.view_models.sharing import shared_link
from webapp.web.visitors import visitor

MOST_PROBLEMS = 50

pages = Blueprint("worksheets", __name__, url_prefix="/<game:game>")


@pages.get("/worksheet/choose")
def choose(game: AnyGame, error: Refusal | None = None) -> str:
    paper = _paper(game)
    ids, mistake = paper.sort_out(game, paper.asked_ids()[:MOST_PICTURES])
    sets = [each for each in presenter_of(game).task_sets() if all(map(paper.can_print, each.ids))]
    with site().database.read() as session:
        picker = picker_of(session, None, {game: sets}, [Task(game, id) for id in ids])
    context = {"of_game": game, "field": paper.field, "limit": MOST_PROBLEMS}
    return render_template("worksheet/choose.html", picker=picker, error=error or mistake, **context)


@pages.get("/worksheet")
@limits.searches
def show(game: AnyGame) -> tuple[str, int]:
    paper = _paper(game)
    try:
        problems = _asked_for(game)
    except Malformed as mistake:
        return choose(game, mistake), 422
    listed = _as_query(game, problems)
    context = {
        "game": game,
        "problems": problems,
        "choose_url": url_for(".choose", game=game, **listed),
        "questions_url": url_for(".show", game=game, **listed),
        "answers_url": url_for(".show", game=game, **listed, answers="on"),
    }
    if not read_switch(request.args, "answers"):
        links = {each.id: shared_link(url_for(".play", game=game, id=each.id)) for each in problems}
        return render_template("worksheet/questions.html", links=links, **context), 200
    try:
        solved = answers.solutions(site(), visitor(), game, {each.id: each.setup for each in problems})
    except IsSpoiler:
        return render_template("worksheet/spoiler.html", **context), 403
    in_words = {id: paper.answer(steps) for id, steps in solved.items()}
    return render_template("worksheet/answers.html", answers=in_words, **context), 200


@pages.post("/worksheet")
@limits.settings
def accept(game: AnyGame) -> Response:
    problems = _asked_for(game)
    answers.accept(site(), visitor(), game, {each.id: each.setup for each in problems})
    return go_back(".show", game=game, **_as_query(game, problems), answers="on")


@pages.get("/play/<id>")
def play(game: AnyGame, id: str) -> str:
    """Only a press starts a game, so a camera's preview does not."""
    paper = _paper(game)
    try:
        problem = paper.problem(game, id)
    except Malformed as missing:
        raise NoSuchLevel(missing.message, **missing.values) from None
    view = game.view(problem.setup, game.start(problem.setup), Viewpoint(revealed=True))
    button = paper.play_button(game, id)
    return render_template("worksheet/play.html", game=game, problem=problem, view=view, play=button)


def _paper(game: AnyGame) -> Paper:
    return presenter_of(game).paper or abort(404)


def _asked_for(game: AnyGame) -> list[Problem]:
    paper = _paper(game)
    ids = paper.asked_ids()
    if not 0 < len(ids) <= MOST_PROBLEMS:
        raise Malformed("A worksheet holds from 1 to %(limit)s levels or puzzles.", limit=MOST_PROBLEMS)
    return [paper.problem(game, id) for id in ids]


def _as_query(game: AnyGame, problems: list[Problem]) -> dict[str, Any]:
    return {_paper(game).field: " ".join(problem.id for problem in problems)}
