"""Daily challenges."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.contests import attempts, daily
from webapp.contests.daily import DAILY
from webapp.games.contract import AnyGame
from webapp.matches import playing
from webapp.rankings import leaderboards
from webapp.store import players
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.snapshots import snapshot_of
from webapp.web.visitors import visitor

pages = Blueprint("daily", __name__, url_prefix="/<game:game>/daily")

_FIRST_DAY = date(2000, 1, 1)


@dataclass(frozen=True)
class Today:
    game: AnyGame
    day: date
    attempted: bool
    under_way: bool
    result_id: str | None
    streak: int
    next_opens: datetime


def today_of(game: AnyGame) -> Today:
    day = daily.today(site())
    with site().database.read() as session:
        player = players.find(session, visitor().token)
        standing = attempts.standing(session, player, game, DAILY, str(day))
        streak = daily.streak(site(), session, player, game.name) if player else 0
    next_opens = datetime.fromtimestamp(DAILY.window(str(day)).closes_at / 1000, UTC)
    return Today(game, day, standing.entered, standing.under_way, standing.result_slug, streak, next_opens)


@pages.before_request
def _only_games_that_have_one() -> None:
    if not (request.view_args and request.view_args["game"].daily):
        abort(404)


@pages.get("")
def show(game: AnyGame) -> str:
    standing = today_of(game)
    day = request.args.get("day", standing.day, date.fromisoformat)
    if not _FIRST_DAY <= day <= standing.day:
        abort(404)
    board = DAILY.leaderboard(str(day))
    return render_template(
        "game/daily.html",
        game=game,
        standing=standing,
        result=playing.look(site(), visitor(), standing.result_id, snapshot_of) if standing.result_id else None,
        day=day,
        one_day=timedelta(1),
        board=board,
        entries=leaderboards.top_entries(site(), visitor(), game.name, board),
    )


@pages.post("")
@limits.new_games
def play(game: AnyGame) -> Response:
    return see_other("board.show", slug=attempts.enter(site(), visitor(), game, DAILY, str(daily.today(site()))))
