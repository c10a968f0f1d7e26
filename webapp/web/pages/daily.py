"""Daily challenges."""

import unicodedata
from datetime import date

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.contests import attempts, daily, streaks
from webapp.games.contract import AnyGame
from webapp.games.refusals import Malformed, excerpt
from webapp.matches.transactions import reading
from webapp.players.lookup import find_player
from webapp.rankings.leaderboards import top_entries
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.view_models import calendar, leaderboards
from webapp.web.view_models.daily import day_view
from webapp.web.view_models.result import share_text
from webapp.web.view_models.summary import summary_of
from webapp.web.visitors import visitor

pages = Blueprint("daily", __name__, url_prefix="/<game:game>/daily")


@pages.before_request
def _only_games_that_have_one() -> None:
    if not (request.view_args and request.view_args["game"].has_daily):
        abort(404)


@pages.get("")
def show(game: AnyGame) -> str:
    with site().database.read() as session:
        player = find_player(session, visitor().token)
        shown = day_view(session, player, game, request.args.get("day", type=date.fromisoformat))
        marks = streaks.marks(session, player, game.name)
    if not daily.FIRST_DAY <= shown.day <= shown.today:
        abort(404)
    leaderboard = leaderboards.find(game, daily.leaderboard(str(shown.day)))
    assert leaderboard
    return render_template(
        "game/daily.html",
        game=game,
        heading=leaderboard.title,
        shown=shown,
        month=calendar.month_of(shown, marks),
        mark_names=calendar.mark_names(),
        share_text=_share_text(slug) if (slug := shown.standing.result_slug) else None,
        rows=[leaderboard.row(entry) for entry in top_entries(site(), visitor(), game.name, leaderboard.id)],
    )


def _share_text(slug: str) -> str | None:
    with reading(site(), visitor(), slug) as match:
        return share_text(match, summary_of(match))


@pages.post("")
@limits.new_games
def play(game: AnyGame) -> Response:
    label = daily.label_to_play(site(), _asked_day())
    return see_other("board.show", slug=attempts.enter(site(), visitor(), game, label))


def _asked_day() -> date | None:
    typed = unicodedata.normalize("NFKC", request.form.get("day", "")).strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Malformed("“%(day)s” is not a day. Write one such as 2027-01-31.", day=excerpt(typed)) from None
