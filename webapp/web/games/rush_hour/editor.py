"""The level editor. The level lives in the address, so every page here is a GET and a link to share."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

import msgspec
from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from webapp.errors import Forbidden
from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.refusals import Refusal
from webapp.games.rush_hour import editor
from webapp.games.rush_hour.game import RushHour, Setup
from webapp.games.rush_hour.level import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Cell, Level
from webapp.games.rush_hour.rules import get_occupied_grid
from webapp.making import dealing
from webapp.searches.asking import Queued
from webapp.web import limits
from webapp.web.context import site, wants_partial
from webapp.web.games.rush_hour.history import History
from webapp.web.games.rush_hour.links import level_url, own_level
from webapp.web.language import explain
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.waiting import waiting_visitor

pages = Blueprint("editor", __name__)


@pages.get("/editor")
def edit() -> Response:
    query = request.args
    level, history = editor.from_query(query), History.read(query.get("history", ""))
    tool = read_choice(query, "tool", editor.TOOLS)
    anchor, error, refused_control, queued = None, None, None, None
    try:
        level, history, anchor = _pressed(level, history, tool, query)
    except Refusal as refusal:
        error, refused_control = explain(refusal), _refused_control(level, query)
    except Queued as waiting:
        queued = waiting
    history_field = history.write()
    address = level_url("edit", level, tool=tool, anchor=anchor, history=history_field)
    page = _render(
        "rush-hour/sketch.html" if wants_partial() else "rush-hour/editor.html",
        level,
        editing=True,
        car_ids=get_occupied_grid(level),
        sizes=range(MIN_SIZE, MAX_SIZE + 1),
        tool=tool,
        anchor=anchor,
        history=history,
        history_field=history_field,
        address=address,
        error=error,
        refused_control=refused_control,
        queued=queued,
    )
    return make_response(page, {"HX-Replace-Url": address})


@pages.get("/level")
def shared() -> str:
    return _render("rush-hour/shared.html", editor.from_query(request.args), verdict=None, queued=None)


@pages.get("/level.json")
def export() -> Response:
    level = msgspec.json.encode(editor.from_query(request.args))
    return Response(msgspec.json.format(level) + b"\n", mimetype="application/json")


@pages.get("/verdict")
@limits.searches
def verdict() -> str:
    level = editor.from_query(request.args)
    template = "rush-hour/verdict.html" if wants_partial() else "rush-hour/shared.html"
    try:
        return _render(template, level, verdict=_verdict_on(level), queued=None)
    except Queued as queued:
        return _render(template, level, verdict=None, queued=queued)


def _shortest(level: Level) -> int | None:
    return dealing.shortest(site(), waiting_visitor(), site().games["rush-hour"], RushHour.maker, Setup(level))


def _verdict_on(level: Level) -> str:
    try:
        shortest = _shortest(level)
    except Forbidden:
        raise
    except Refusal as refusal:
        return explain(refusal)
    if shortest is None:
        return _("This level has no solution.")
    return _("Solvable in %(moves)s.", moves=words.moves(shortest))


def _pressed(level: Level, history: History, tool: str, query: Mapping[str, str]) -> tuple[Level, History, int | None]:
    """Applies what was pressed. It returns the level, its history, and the first cell of an unfinished stroke."""
    anchor = None
    match query.get("do"):
        case "undo":
            return *history.undo(level), None
        case "redo":
            return *history.redo(level), None
        case "harder":
            edited = _made_harder(level)
        case "afresh":
            edited = editor.from_query({})
        case "open":  # in place of the drawing, which Undo then brings back
            edited = editor.from_query(dict(parse_qsl(query.get("level", ""))))
        case _:
            edited, anchor = _edited(level, tool, query)
    has_changed = editor.to_query(edited) != editor.to_query(level)
    return edited, history.after_leaving(level) if has_changed else history, anchor


@limits.searches
def _made_harder(level: Level) -> Level:
    shortest, is_small = _shortest(level), level.board_size <= DEFAULT_SIZE
    return site().searches.run(waiting_visitor(), editor.harder, level, shortest, quick=is_small, supersedes=True)


def _edited(level: Level, tool: str, query: Mapping[str, str]) -> tuple[Level, int | None]:
    adjusted = _adjusted(level, query)
    if adjusted != level:
        return adjusted, None  # the cells may have moved from under the stroke
    size = level.board_size
    anchor, grab, cell = (read_number(query, name, 0, size * size - 1) for name in ("anchor", "grab", "cell"))
    takes_two_cells = tool in ("car", "red", "move")
    if cell is None:
        return level, anchor if takes_two_cells else None
    if grab is not None:  # a drag that began on a car
        return editor.carried(level, _cell(grab, size), _cell(cell, size)), None
    if takes_two_cells and anchor == cell:
        return level, None
    if takes_two_cells and anchor is None:
        if tool == "move":
            editor.car_on(level, _cell(cell, size))  # which refuses an empty cell
        return level, cell
    start, end = _cell(cell if anchor is None else anchor, size), _cell(cell, size)
    return editor.carried(level, start, end) if tool == "move" else editor.draw(level, tool, start, end), None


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


def _refused_control(level: Level, query: Mapping[str, str]) -> str | None:
    """Names the control that a refusal belongs beside. A refusal of a stroke on the board has none."""
    if "do" in query:
        return "do"
    for name in ("size", "side", "rule"):
        try:
            level = _adjusted(level, {name: query[name]} if name in query else {})
        except Refusal:
            return name
    return None


def _cell(index: int, size: int) -> Cell:
    return index % size, index // size


def _render(template: str, level: Level, *, editing: bool = False, **context: object) -> str:
    game = site().games["rush-hour"]
    return render_template(template, game=game, level=own_level(game, level, editing=editing), **context)
