"""Daily challenges."""

from datetime import date, timedelta

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.contests import daily as challenges
from webapp.games.contract import AnyGame
from webapp.matches import archive, starting
from webapp.rankings import leaderboards
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.visitors import visitor

pages = Blueprint("daily", __name__, url_prefix="/<game:game>/daily")

_FIRST_DAY = date(2000, 1, 1)


@pages.before_request
def _only_games_that_have_one() -> None:
    if not (request.view_args and request.view_args["game"].daily):
        abort(404)


@pages.get("")
def show(game: AnyGame) -> str:
    standing = challenges.standing(site(), visitor().token, game)
    day = request.args.get("day", standing.day, date.fromisoformat)
    if not _FIRST_DAY <= day <= standing.day:
        abort(404)
    board = challenges.daily_board(day)
    return render_template(
        "game/daily.html",
        game=game,
        standing=standing,
        result=archive.look(site(), visitor().token, standing.result_id) if standing.result_id else None,
        day=day,
        one_day=timedelta(1),
        board=board,
        entries=leaderboards.leaderboard(site(), visitor().token, game.name, board),
    )


@pages.post("")
@limits.new_games
def play(game: AnyGame) -> Response:
    return see_other("board.show", slug=starting.start_challenge(site(), visitor().token, game))
