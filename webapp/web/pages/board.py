"""A game's page, and the POSTs that change it."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.errors import InPlay, NotFound, NotStarted, Paused
from webapp.games.refusals import Refusal
from webapp.making import dealing
from webapp.matches import archive, moves, playing, seeks, transactions, undoing
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.moves import AskedMove
from webapp.matches.playing import Change
from webapp.players import receipts
from webapp.web import limits
from webapp.web.asgi import in_move_queue
from webapp.web.context import go_back, load_page, number, see_other, site, wants_partial
from webapp.web.duels import beside_the_board
from webapp.web.errors import status_of
from webapp.web.rooms import waiting_board
from webapp.web.rooms.waiting_board import WaitingBoard
from webapp.web.view_models.board import Board, board_of
from webapp.web.visitors import visitor

pages = Blueprint("board", __name__, url_prefix="/g/<slug>")


@pages.get("")
def show(slug: str) -> str:
    board = spoilers.watch(site(), visitor(), slug, _board_with_draft)
    if isinstance(board, Board) and board.online_view and board.online_view.is_seeking:
        seeks.keep(site(), slug)
    return _render(board)


@pages.get("/start")
@in_move_queue
def start(slug: str) -> ResponseReturnValue:
    """Gives a racer their board at the start, or after a pause. Behind others' moves, it would cost them time."""
    with transactions.reading(site(), visitor(), slug) as match:
        if not (match.kind.is_in_room and match.player):
            raise NotFound
        if not wants_partial():
            return see_other("board.show", slug=slug)
        board = _board_or_stand_in(match)
        return _render(board) + (waiting_board.clock_for_bar(match) if isinstance(board, Board) else "")


def _board_with_draft(match: Match) -> Board | WaitingBoard:
    return _board_or_stand_in(match, request.args.get("draft", ""))


def _board_or_stand_in(match: Match, draft: str = "", *, after_a_change: bool = False) -> Board | WaitingBoard:
    try:
        return board_of(match, draft, after_a_change=after_a_change)
    except (NotStarted, Paused):
        return waiting_board.waiting_board_of(match) if match.kind.is_in_room else beside_the_board.countdown_of(match)


@pages.post("/moves")
@in_move_queue
def move(slug: str) -> Response:
    asked = AskedMove(request.form.get("move", ""), number("revision"), number("took"), has_script=wants_partial())
    try:
        moved = moves.move(site(), visitor(), slug, asked)
    except Refusal as refusal:
        return _refused(slug, refusal)
    if not _swaps_board():
        return see_other("board.show", slug=slug)
    if not moved.is_routine:
        return _reply(playing.look(site(), visitor(), slug, partial(_board_or_stand_in, after_a_change=True)))
    with site().database.read() as session:
        moved.match.session = session
        board = board_of(moved.match, after_a_change=True, changes_only=True)
    return _reply(board)


@pages.post("/undo")
@in_move_queue
def undo(slug: str) -> Response:
    return change(slug, lambda match: undoing.undo(match, number("revision"), number("took")))


@pages.post("/redo")
@in_move_queue
def redo(slug: str) -> Response:
    return change(slug, lambda match: undoing.redo(match, number("revision"), number("took")))


@pages.post("/step-by-step")
@limits.settings
def stop_gravity(slug: str) -> Response:
    return see_other("board.show", slug=act(slug, moves.stop_gravity))


@pages.post("/restart")
@limits.new_games
def restart(slug: str) -> Response:
    measured = dealing.measured_for_restart(site(), visitor(), slug)

    def start_again(match: Match) -> Match | None:
        match.require_player()
        match.kind.check(Action.RESTART)
        return match.kind.restart(measured)

    return see_other("board.show", slug=act(slug, start_again))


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


def act(slug: str, action: Change) -> str:
    """Changes the match, and returns the slug of the match that this led to."""
    return playing.change(site(), visitor(), slug, action, lambda match: match.row.slug)


def change(slug: str, action: Change) -> Response:
    return change_after(slug, lambda: action)


def change_after(slug: str, prepare: Callable[[], Change]) -> Response:
    """Answers with the new board, or with the current one and the reason why it has not changed."""
    try:
        if not _swaps_board():
            return see_other("board.show", slug=act(slug, prepare()))
        return _reply(playing.change(site(), visitor(), slug, prepare(), partial(board_of, after_a_change=True)))
    except Refusal as refusal:
        return _refused(slug, refusal)


def _swaps_board() -> bool:
    return wants_partial() and "next" not in request.values


def _refused(slug: str, refusal: Refusal) -> Response:
    if isinstance(refusal, InPlay):
        raise refusal  # which needs room for its buttons
    if receipts.find(site(), visitor()):
        raise refusal  # a repeat gets the first outcome, so a board drawn here would be thrown away
    board = spoilers.watch(site(), visitor(), slug, _board_or_stand_in)
    send_again = {"Asobiba-Paused": "true"} if isinstance(refusal, Paused) else {}
    return make_response(_render(board, refusal), status_of(refusal), send_again)


def show_outcome(slug: str) -> Response:
    """Answers a repeat of a request that changed or started this match."""
    if _swaps_board() and _slug_asked_about():
        return _reply(playing.look(site(), visitor(), slug, _board_or_stand_in))
    return go_back("board.show", slug=slug)


def _reply(board: Board | WaitingBoard) -> Response:
    if isinstance(board, Board) and board.occasion and board.occasion.leads_to:
        return load_page(board.occasion.leads_to)
    is_another_game = isinstance(board, Board) and board.slug != _slug_asked_about()
    moved_away = {"HX-Redirect": board.url} if is_another_game else {}
    return make_response(_render(board), moved_away)


def _slug_asked_about() -> str | None:
    return (request.view_args or {}).get("slug")


def _render(board: Board | WaitingBoard, error: Refusal | None = None) -> str:
    if isinstance(board, WaitingBoard):
        return waiting_board.render(board)
    template = f"{board.game.name}/board.html" if wants_partial() else "game/page.html"
    return render_template(
        template,
        board=board,
        game=board.game,
        view=board.view,
        error=error,
        duel_bar=board.duel_bar,
        run_bar=board.run_bar,
    )
