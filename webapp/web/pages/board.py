"""A game's page, and the POSTs that change it."""

from collections.abc import Callable

from flask import Blueprint, make_response, render_template, request, url_for
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.errors import Doubled
from webapp.games.refusals import Refusal
from webapp.matches import archive, moves, starting
from webapp.matches.snapshots import Snapshot
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site, wants_partial
from webapp.web.errors import status_of
from webapp.web.visitors import visitor

pages = Blueprint("board", __name__, url_prefix="/g/<slug>")


@pages.get("")
def show(slug: str) -> str:
    return render(archive.look(site(), visitor().token, slug, request.args.get("draft", "")))


@pages.post("/moves")
def move(slug: str) -> Response:
    return change(slug, moves.move, number("revision"), request.form.get("move", ""))


@pages.post("/undo")
def undo(slug: str) -> Response:
    return change(slug, moves.undo, number("revision"))


@pages.post("/redo")
def redo(slug: str) -> Response:
    return change(slug, moves.redo, number("revision"))


@pages.post("/restart")
@limits.new_games
def restart(slug: str) -> Response:
    return see_other("board.show", slug=starting.restart(site(), visitor().token, slug))


@pages.post("/reveal")
@limits.settings
def reveal(slug: str) -> Response:
    spoilers.reveal(site(), visitor().token, slug)
    return go_back("replay.show", slug=slug)


@pages.post("/delete")
@limits.new_games
def delete(slug: str) -> Response:
    archive.delete(site(), visitor().token, slug)
    return go_back("home.own_games")


def show_outcome(slug: str) -> Response:
    """The answer to a request that has led to this game."""
    if not wants_partial():
        return see_other("board.show", slug=slug)
    return make_response(render(archive.look(site(), visitor().token, slug)))


def change(slug: str, action: Callable[..., Snapshot], *arguments: object) -> Response:
    """Answers with the new board, or with the current one and the reason why it has not changed."""
    try:
        snapshot = action(site(), visitor().token, slug, *arguments)
    except Refusal as refusal:
        page = render(archive.look(site(), visitor().token, slug), refusal)
        return make_response(
            page, status_of(refusal), {"Asobiba-Played": "true"} if isinstance(refusal, Doubled) else {}
        )
    if not wants_partial():
        return see_other("board.show", slug=snapshot.id)
    moved_away = {} if snapshot.id == slug else {"HX-Redirect": url_for("board.show", slug=snapshot.id)}
    return make_response(render(snapshot), moved_away)


def render(snapshot: Snapshot, error: Refusal | None = None) -> str:
    template = f"{snapshot.game.name}/board.html" if wants_partial() else "game/page.html"
    return render_template(template, snapshot=snapshot, game=snapshot.game, view=snapshot.view, error=error)
