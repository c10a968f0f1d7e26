"""Daily challenges."""

from datetime import date, timedelta

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.contests import attempts, daily
from webapp.contests.daily import DAILY
from webapp.games.contract import AnyGame
from webapp.games.parts import Contested
from webapp.matches.transactions import reading
from webapp.rankings.leaderboards import top_entries
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.view_models import leaderboards
from webapp.web.view_models.daily import today_in
from webapp.web.view_models.result import share_text
from webapp.web.view_models.summary import summary_of
from webapp.web.visitors import visitor

pages = Blueprint("daily", __name__, url_prefix="/<game:game>/daily")

_FIRST_DAY = date(2000, 1, 1)


@pages.before_request
def _only_games_that_have_one() -> None:
    if not (request.view_args and isinstance(request.view_args["game"], Contested)):
        abort(404)


@pages.get("")
def show(game: AnyGame) -> str:
    today = today_in(game)
    day = request.args.get("day", today.day, date.fromisoformat)
    if not _FIRST_DAY <= day <= today.day:
        abort(404)
    leaderboard = leaderboards.find(game, DAILY.leaderboard(str(day)))
    assert leaderboard
    return render_template(
        "game/daily.html",
        game=game,
        heading=leaderboard.title,
        today=today if day == today.day else None,
        share_text=_share_text(slug) if (slug := today.standing.result_slug) else None,
        day_before=day - timedelta(1),
        rows=[leaderboard.row(entry) for entry in top_entries(site(), visitor(), game.name, leaderboard.id)],
    )


def _share_text(slug: str) -> str | None:
    with reading(site(), visitor(), slug) as match:
        return share_text(match, summary_of(match))


@pages.post("")
@limits.new_games
def play(game: AnyGame) -> Response:
    today = str(daily.today(site()))
    return see_other("board.show", slug=attempts.enter(site(), visitor(), game, DAILY, today))
