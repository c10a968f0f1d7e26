"""The pages that each game has: its start page, its rules and its leaderboards."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.games.contract import AnyGame
from webapp.games.refusals import Refusal
from webapp.matches import archive, starting
from webapp.rankings import leaderboards
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.snapshots import summary_of
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.visitors import visitor

pages = Blueprint("games", __name__)


@pages.get("/<game:game>")
def start_page(game: AnyGame, **context: object) -> str:
    recent = archive.own_matches(site(), visitor(), summary_of, limit=6, game_name=game.name)
    chosen = (each.options for each in recent if not each.challenge and each.unranked not in ("practice", "imported"))
    return render_template(
        f"{game.name}/start.html",
        game=game,
        latest=recent[0] if recent else None,
        habit=next(chosen, {}),  # what the player last chose
        bests=leaderboards.progress(site(), visitor())[game.name],
        **context,
    )


def _refused(game: AnyGame, error: Refusal | None) -> str:
    return render_template(
        [f"{game.name}/refused.html", "game/refused.html"], game=game, error=error, refusal=error, options=request.form
    )


@pages.post("/<game:game>/new")
@shown_by(_refused)
@limits.new_games
def new(game: AnyGame) -> Response:
    return see_other("board.show", slug=starting.start(site(), visitor(), game, with_upload("text")))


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
    entries = leaderboards.top_entries(site(), visitor(), game.name, board)
    return render_template("game/leaderboard.html", game=game, board=board, entries=entries)
