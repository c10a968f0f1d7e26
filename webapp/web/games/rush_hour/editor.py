"""The level editor. The level lives in the address, so every page here is a GET and a link to share."""

from collections.abc import Mapping

import msgspec
from flask import Blueprint, make_response, render_template, request
from markupsafe import escape
from werkzeug import Response

from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import editor
from webapp.games.rush_hour.game import Setup
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Cell, Level
from webapp.games.rush_hour.solver import SITE_LIMIT, solve
from webapp.rooms import fairness
from webapp.web import limits
from webapp.web.context import site, wants_partial
from webapp.web.games.rush_hour.addresses import level_url
from webapp.web.games.rush_hour.view_models.own_level import own_level
from webapp.web.games.rush_hour.view_models.sketch import sketch_of
from webapp.web.language import explain
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.visitors import visitor

pages = Blueprint("editor", __name__)


@pages.get("/editor")
def edit() -> Response:
    query = request.args
    level = editor.from_query(query)
    tool, anchor, error = read_choice(query, "tool", editor.TOOLS), None, None
    try:
        level, anchor = _edited(level, tool, query)
    except Refusal as refusal:
        error = explain(refusal)
    template = "rush-hour/sketch.html" if wants_partial() else "rush-hour/editor.html"
    page = _render(template, level, editing=True, sketch=sketch_of(level, tool, anchor), error=error)
    return make_response(page, {"HX-Replace-Url": level_url("edit", level, tool=tool, anchor=anchor)})


@pages.get("/level")
def shared() -> str:
    return _render("rush-hour/shared.html", editor.from_query(request.args), verdict=None)


@pages.get("/level.json")
def export() -> Response:
    level = msgspec.json.encode(editor.from_query(request.args))
    return Response(msgspec.json.format(level) + b"\n", mimetype="application/json")


@pages.get("/verdict")
@limits.searches
def verdict() -> str:
    level = editor.from_query(request.args)
    fairness.check_solver(site(), visitor(), site().games["rush-hour"], Setup(level))
    sentence = _verdict_on(level)
    return escape(sentence) if wants_partial() else _render("rush-hour/shared.html", level, verdict=sentence)


def _verdict_on(level: Level) -> str:
    try:
        route = site().searches.run(solve, level, SITE_LIMIT)
    except Refusal as refusal:
        return explain(refusal)
    if not route:
        return _("This level has no solution.")
    return _("Solvable in %(moves)s.", moves=words.moves(len(route) - 1))


def _edited(level: Level, tool: str, query: Mapping[str, str]) -> tuple[Level, int | None]:
    """The level after what was pressed, and the first cell of a car that waits for its last."""
    adjusted = _adjusted(level, query)
    if adjusted != level:
        return adjusted, None  # the cells may have moved from under the stroke
    size = level.board_size
    anchor, cell = (read_number(query, name, 0, size * size - 1) for name in ("anchor", "cell"))
    draws_cars = tool in ("car", "red")
    if cell is None:
        return level, anchor if draws_cars else None
    if draws_cars and anchor in (None, cell):
        return level, cell if anchor is None else None
    return editor.draw(level, tool, _cell(cell if anchor is None else anchor, size), _cell(cell, size)), None


def _adjusted(level: Level, query: Mapping[str, str]) -> Level:
    """Without JavaScript, one press of Apply may bring a change to all three settings."""
    size = read_number(query, "size", MIN_SIZE, MAX_SIZE)
    if size and size != level.board_size:
        level = editor.resized(level, size)
    if "side" in query and query["side"] != level.exit:
        level = editor.with_exit(level, read_choice(query, "side", editor.EXITS))
    if "rule" in query and read_switch(query, "rule") != level.keep_exit_clear:
        level = editor.with_rule(level, not level.keep_exit_clear)
    return level


def _cell(index: int, size: int) -> Cell:
    return index % size, index // size


def _render(template: str, level: Level, *, editing: bool = False, **context: object) -> str:
    game = site().games["rush-hour"]
    return render_template(template, game=game, level=own_level(game, level, editing=editing), **context)
