"""A game's page, and the POSTs that change it."""

from collections.abc import Callable

from flask import Blueprint, g, make_response, render_template, request
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.contests import restarting
from webapp.games.refusals import Refusal
from webapp.making import dealing
from webapp.matches import archive, moves, playing, seeks
from webapp.matches.match import Match
from webapp.matches.playing import Action
from webapp.web import limits
from webapp.web.asgi import in_move_queue
from webapp.web.context import go_back, number, see_other, site, wants_partial
from webapp.web.errors import status_of
from webapp.web.view_models.board import Board, board_of, control_facts
from webapp.web.visitors import visitor

pages = Blueprint("board", __name__, url_prefix="/g/<slug>")


@pages.get("")
def show(slug: str) -> str:
    draft = request.args.get("draft", "")
    board = playing.look(site(), visitor(), slug, lambda match: board_of(match, draft))
    if board.online_view and board.online_view.is_seeking:
        seeks.keep(site(), slug)
    return _render(board)


@pages.post("/moves")
@in_move_queue
def move(slug: str) -> Response:
    def play(match: Match) -> None:
        g.before_move = control_facts(match)
        text = request.form.get("move", "")
        moves.move(match, number("revision"), text, scripted=wants_partial(), took=number("took"))

    return change(slug, play)


@pages.post("/undo")
@in_move_queue
def undo(slug: str) -> Response:
    return change(slug, lambda match: moves.undo(match, number("revision"), number("took")))


@pages.post("/redo")
@in_move_queue
def redo(slug: str) -> Response:
    return change(slug, lambda match: moves.redo(match, number("revision"), number("took")))


@pages.post("/step-by-step")
@limits.settings
def stop_gravity(slug: str) -> Response:
    return see_other("board.show", slug=act(slug, moves.stop_gravity))


@pages.post("/restart")
@limits.new_games
def restart(slug: str) -> Response:
    measured = dealing.measured_for_restart(site(), visitor(), slug)
    return see_other("board.show", slug=act(slug, lambda match: restarting.restart(match, measured)))


@pages.post("/reveal")
@limits.settings
def reveal(slug: str) -> Response:
    act(slug, spoilers.reveal)
    return go_back("replay.show", slug=slug)


@pages.post("/delete")
@limits.new_games
def delete(slug: str) -> Response:
    act(slug, archive.delete)
    return go_back("home.own_games")


def act(slug: str, action: Action) -> str:
    """For a POST that is answered by a redirect. Returns the slug of the match that it led to."""
    return playing.change(site(), visitor(), slug, action, lambda match: match.row.slug)


def change(slug: str, action: Action) -> Response:
    return change_after(slug, lambda: action)


def change_after(slug: str, prepare: Callable[[], Action]) -> Response:
    """Answers with the new board, or with the current one and the reason why it has not changed."""
    try:
        if not wants_partial():
            return see_other("board.show", slug=act(slug, prepare()))
        return _reply(playing.change(site(), visitor(), slug, prepare(), _changed_board))
    except Refusal as refusal:
        board = playing.look(site(), visitor(), slug, board_of)
        return make_response(_render(board, refusal), status_of(refusal))


def _changed_board(match: Match) -> Board:
    return board_of(match, after_a_change=True, before_move=g.get("before_move"))


def show_outcome(slug: str) -> Response:
    """Answers a repeat of a request that changed or started this match."""
    if wants_partial() and "next" not in request.values and _slug_asked_about():
        return _reply(playing.look(site(), visitor(), slug, board_of))
    return go_back("board.show", slug=slug)


def _reply(board: Board) -> Response:
    moved_away = {} if board.slug == _slug_asked_about() else {"HX-Redirect": board.url}
    return make_response(_render(board), moved_away)


def _slug_asked_about() -> str | None:
    return (request.view_args or {}).get("slug")


def _render(board: Board, error: Refusal | None = None) -> str:
    template = f"{board.game.name}/board.html" if wants_partial() else "game/page.html"
    return render_template(template, board=board, game=board.game, view=board.view, error=error)
