"""Hints, solutions and reviews."""

from dataclasses import replace

from flask import Blueprint, request
from werkzeug import Response

from webapp.coaching import fair_play, hints
from webapp.matches.transactions import reading
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site
from webapp.web.language import gettext as _
from webapp.web.pages import tutor
from webapp.web.pages.board import act, change_after
from webapp.web.pages.records import as_file
from webapp.web.pages.replay import asked_ply, viewer
from webapp.web.view_models import words
from webapp.web.view_models.controls import Link
from webapp.web.view_models.replay import comparison_frame, frame_of, review_frame
from webapp.web.visitors import visitor
from webapp.web.waiting import shows_place

pages = Blueprint("coach", __name__)


@pages.before_app_request
def _give_up_rankings() -> None:
    """A request that was refused for the sake of other ranked games comes again, and names them."""
    if request.method == "POST" and (slugs := request.form.get("give_up")):
        fair_play.give_up_rankings(site(), visitor(), slugs.split())


@pages.post("/give-up-ranking")
@limits.settings
def give_up() -> Response:
    return go_back()


_SOLUTION_BEAT = 700  # milliseconds a move


@pages.post("/g/<slug>/hint")
@limits.searches
def hint(slug: str) -> Response:
    draft = request.form.get("draft", "")
    return change_after(slug, lambda: hints.find_hint(site(), visitor(), slug, number("revision"), draft))


@pages.get("/g/<slug>/solution")
@limits.searches
@shows_place
def solution(slug: str) -> Response:
    if request.args.get("as") == "record":
        return as_file(hints.solution_record(site(), visitor(), slug), slug)
    steps = hints.solution(site(), visitor(), slug)
    last_ply = len(steps) - 1
    ply = asked_ply(last_ply)
    with reading(site(), visitor(), slug) as match:
        frame = frame_of(match, _("Solution"), steps[ply], ply, last_ply)
    file_name = f"{frame.summary.game.name}-{slug}-solution.json"
    export = Link(_("Export"), f"{request.path}?as=record", "download", download=file_name)
    moves = words.moves(last_ply)
    if frame.summary.over:
        note = _("The shortest way: %(moves)s", moves=moves)
    else:
        note = _("The shortest way from here: %(moves)s", moves=moves)
    return viewer(replace(frame, note=note, buttons=[export], autoplay=_SOLUTION_BEAT))


@pages.get("/g/<slug>/compare")
@limits.searches
@shows_place
def compare(slug: str) -> Response:
    """Shows a finished game's replay, beside a shortest solution."""
    with reading(site(), visitor(), slug) as match:
        hints.require_finished(match)
    shortest = hints.solution(site(), visitor(), slug)
    with reading(site(), visitor(), slug) as match:
        frame = comparison_frame(match, shortest, asked_ply(max(match.row.ply, len(shortest) - 1)))
    return viewer(frame)


@pages.get("/g/<slug>/review")
@limits.searches
@shows_place
def review(slug: str) -> Response:
    with reading(site(), visitor(), slug) as match:
        is_an_opinion = match.game.tutor is not None
    if is_an_opinion:
        return tutor.review(slug)
    steps, found = hints.review(site(), visitor(), slug)
    with reading(site(), visitor(), slug) as match:
        frame = review_frame(match, steps, found, asked_ply(len(steps) - 1))
    return viewer(frame)


@pages.post("/g/<slug>/<any(solution, compare, review):page>")
@limits.settings
def accept(slug: str, page: str) -> Response:
    act(slug, hints.accept_spoiler)
    return go_back(f"coach.{page}", slug=slug)


@pages.post("/g/<slug>/retry")
@limits.new_games
def retry(slug: str) -> Response:
    return see_other("board.show", slug=act(slug, lambda match: hints.retry(match, number("ply"))))
