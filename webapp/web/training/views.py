"""The routes of training and of runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from webapp.contests import days
from webapp.errors import Forbidden
from webapp.games.contract import AnyGame, Viewpoint
from webapp.games.reading import read_choice
from webapp.matches import playing, queries
from webapp.matches.starting import Starter
from webapp.players.lookup import find_player
from webapp.rankings.leaderboards import SHOWN
from webapp.store.database import Session
from webapp.store.models import BestRun, Run, Rung
from webapp.training import pools, runs, tries
from webapp.web import limits
from webapp.web.context import from_outbox, see_other, site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.training import beside_the_board
from webapp.web.view_models import words
from webapp.web.view_models.charts import Chart
from webapp.web.view_models.leaderboards import Row
from webapp.web.visitors import visitor

pages = Blueprint("training", __name__, template_folder="templates")
pages.add_app_template_global(beside_the_board.train_button)
pages.add_app_template_global(beside_the_board.run_button)

_TRIES_SHOWN = 100
_THEMES_SHOWN = 3
_TRIES_TO_SETTLE = 10


class RungCard(NamedTuple):
    picture: Markup
    points: int | None
    review_url: str | None
    retry_url: str | None  # unless its match has been deleted


@pages.url_value_preprocessor
def _require_a_pool(_endpoint: str | None, values: dict[str, AnyGame] | None) -> None:
    if values and "game" in values and not values["game"].pool:
        abort(404)


@pages.post("/<game:game>/train")
@limits.new_games
def train(game: AnyGame) -> Response:
    themes = sorted({theme for puzzle in pools.pool_of(game).puzzles().values() for theme in puzzle.themes})
    theme = read_choice(request.form, "theme", ["", *themes]) or None
    slug = playing.start(site(), visitor(), lambda session: tries.next_puzzle(_starter(session, game), theme))
    return see_other("board.show", slug=slug)


def _starter(session: Session, game: AnyGame) -> Starter:
    return Starter.enrolling(site(), session, visitor(), game)


@pages.get("/<game:game>/train")
def rating(game: AnyGame) -> str:
    with site().database.read() as session:
        player = find_player(session, visitor().token)
        latest = tries.latest(session, player.id, game.name, _TRIES_SHOWN) if player else []
    counted = [each for each in reversed(latest) if each.is_success is not None]
    current = tries.figures(latest[0] if latest else None)
    return render_template(
        "training/rating.html",
        game=game,
        rating=round(current.rating),
        is_provisional=len(counted) < _TRIES_TO_SETTLE,
        solved=sum(bool(each.is_success) for each in counted),
        tried=len(counted),
        chart=_chart([counted[0].rating - counted[0].change, *(each.rating for each in counted)]) if counted else None,
        themes=tries.missed_themes(game, counted)[:_THEMES_SHOWN],
    )


def _chart(ratings: list[float]) -> Chart:
    lowest, highest = min(ratings), max(ratings)
    title = _(
        "Your rating after each puzzle. Lowest %(lowest)s, highest %(highest)s.",
        lowest=round(lowest),
        highest=round(highest),
    )
    return Chart(title, [(each - lowest) / (highest - lowest or 1) for each in ratings], baseline=0)


@pages.post("/<game:game>/run")
@limits.new_games
def start_run(game: AnyGame) -> Response:
    slug = playing.start(site(), visitor(), lambda session: runs.start(_starter(session, game)))
    if from_outbox():
        return see_other("board.show", slug=slug)  # since the clock is running
    with site().database.read() as session:
        run = runs.of_match(session, slug)
    return see_other(".show_run", run_id=run.slug) if run else see_other("board.show", slug=slug)


@pages.get("/<game:game>/run")
def best_runs(game: AnyGame) -> str:
    is_all_time = request.args.get("period") == BestRun.ALL_TIME
    with site().database.read() as session:
        period = BestRun.ALL_TIME if is_all_time else days.this_week(site(), session)
        viewer = find_player(session, visitor().token)
        entries = runs.top_entries(session, viewer, game.name, period, SHOWN)
        last = next(iter(runs.of_player(session, viewer.id, game.name)), None) if viewer else None
    points = presenter_of(game).run_points
    rows = [
        Row(words.rank(each.rank), each.identity, each.own, points(each.points), None, each.achieved_at, None)
        for each in entries
    ]
    return render_template("training/best_runs.html", game=game, rows=rows, is_all_time=is_all_time, last=last)


@contextmanager
def _own_run(run_id: str) -> Iterator[tuple[Session, Run]]:
    with site().database.read() as session:
        run, player = runs.by_slug(session, run_id), find_player(session, visitor().token)
        if not run or run.game_name not in site().games:
            abort(404)
        if not player or player.id != run.player_id:
            raise Forbidden("This is someone else's run.")
        yield session, run


@pages.get("/runs/<run_id>")
def show_run(run_id: str) -> str:
    with _own_run(run_id) as (session, run):
        game = site().games[run.game_name]
        if not run.is_over:
            return render_template("training/run_under_way.html", game=game, run=run)
        return render_template(
            "training/run.html",
            game=game,
            run=run,
            own_best=runs.best_points(session, run.player_id, game.name),
            weeks_best=runs.top_entries(session, None, game.name, days.this_week(site(), session), limit=1),
            cards=[_card(session, game, rung) for rung in run.rungs],
        )


def _card(session: Session, game: AnyGame, rung: Rung) -> RungCard:
    deal, row = pools.pool_of(game).deal(rung.puzzle), queries.find(session, rung.slug)
    view = game.view(deal.setup, game.start(deal.setup), Viewpoint(revealed=True))
    return RungCard(
        presenter_of(game).task_picture(view),
        rung.points,
        review_url=url_for("coach.review", slug=rung.slug) if row and row.ply else None,
        retry_url=url_for("board.restart", slug=rung.slug) if row else None,
    )


@pages.get("/runs/<run_id>/play")
def play_run(run_id: str) -> Response:
    with _own_run(run_id) as (_session, run):
        return (
            see_other(".show_run", run_id=run_id) if run.is_over else see_other("board.show", slug=run.rungs[-1].slug)
        )


@pages.get("/runs/<run_id>/bar")
def run_bar(run_id: str) -> str:
    with _own_run(run_id) as (session, run):
        bar = beside_the_board.bar_of(session, run, request.args.get("at", ""))
    return render_template("training/run_bar.html", run_bar=bar)
