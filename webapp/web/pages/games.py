"""The pages that each game has: its start page, its rules and its leaderboards."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.games.contract import AnyGame
from webapp.games.refusals import Refusal
from webapp.matches import archive, starting
from webapp.rankings import leaderboards
from webapp.web.context import see_other, site, visitor
from webapp.web.errors import status_of
from webapp.web.forms import fields
from webapp.web.language import explain

pages = Blueprint("games", __name__)


@pages.get("/<game:game>")
def start_page(game: AnyGame, **context: object) -> str:
    recent = archive.own_games(site(), visitor(), 6, name=game.name)
    chosen = (each.options for each in recent if not each.challenge and each.unranked not in ("practice", "imported"))
    return render_template(
        f"{game.name}/start.html",
        game=game,
        latest=recent[0] if recent else None,
        habit=next(chosen, {}),  # what the player last chose
        bests=leaderboards.personal_bests(site(), visitor(), game.name),
        **context,
    )


@pages.post("/<game:game>/new")
def new(game: AnyGame) -> Response | tuple[str, int]:
    options: dict[str, str] = {}
    try:
        options = fields("text")
        return see_other("board.show", slug=starting.start(site(), visitor(), game, options))
    except Refusal as refusal:
        page = render_template(
            [f"{game.name}/refused.html", "game/refused.html"], game=game, error=explain(refusal), options=options
        )
        return page, status_of(refusal)


@pages.get("/<game:game>/rules")
def rules(game: AnyGame) -> str:
    return render_template("game/rules.html", game=game)


@pages.get("/<game:game>/leaderboard")
def leaderboard(game: AnyGame) -> str:
    try:
        board = request.args.get("board") or game.find_board(request.args)
    except Refusal:
        abort(404)
    if board not in game.boards():
        abort(404)
    entries = leaderboards.leaderboard(site(), visitor(), game.name, board)
    return render_template("game/leaderboard.html", game=game, board=board, entries=entries)
