"""The pages that each game has: its start page, its rules and its leaderboards."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.contests import daily
from webapp.duels import meetings
from webapp.games.contract import AnyGame
from webapp.games.options import read_options
from webapp.games.refusals import Refusal
from webapp.games.seating import FRIEND, Seating
from webapp.making import dealing
from webapp.matches import archive, seeks, starting
from webapp.matches.kind import KINDS
from webapp.rankings import results
from webapp.rankings.leaderboards import progress, top_entries
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.view_models import leaderboards
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.view_models.seeks import clock_choices
from webapp.web.view_models.summary import summary_of
from webapp.web.visitors import visitor

pages = Blueprint("games", __name__)
pages.add_app_template_global(clock_choices, "clocks_to_seek")


@pages.app_template_global()
def tabs_of(game: AnyGame) -> list[Link]:
    tabs = [Link(_("Play"), url_for("games.start_page", game=game))]
    if leaderboard_url := leaderboards.main_url(game):
        tabs.append(Link(_("Leaderboard"), leaderboard_url))
    tabs.append(Link(_("How to play"), url_for("games.rules", game=game)))
    if game.pool:
        tabs.append(Link(_("Your rating"), url_for("training.rating", game=game)))
    if game.has_daily:
        tabs.append(Link(_("Daily"), url_for("daily.show", game=game)))
    return [*tabs, *presenter_of(game).tabs()]


@pages.app_template_global()
def friend_button(game: AnyGame) -> Control:
    return replace(new_game(game, _("Play a friend"), opponent=FRIEND), icon="person")


@pages.get("/<game:game>")
def start_page(game: AnyGame, **context: object) -> str:
    own = partial(archive.own_matches, site(), visitor(), summary_of, game_name=game.name)
    last_played = own(limit=1)
    last_real_game = own(limit=1, kinds=[name for name, kind in KINDS.items() if not kind.is_practice])
    settings = starting.kept_settings(site(), visitor(), game)
    return render_template(
        f"{game.name}/start.html",
        game=game,
        under_way=next((each for each in (*last_played, *last_real_game) if each.under_way), None),
        last_options=read_options(game.options_type, settings),
        last_seating=read_options(Seating, settings),
        progress=progress(site(), visitor())[game.name],
        **context,
    )


def _refused(game: AnyGame, error: Refusal | None) -> str:
    return render_template(presenter_of(game).refused_template, game=game, error=error)


@pages.post("/<game:game>/new")
@shown_by(_refused)
@limits.new_games
def new(game: AnyGame) -> Response:
    if game.duel and request.form.get("opponent") == FRIEND:
        return see_other("duels.show", duel_id=meetings.invite(site(), visitor(), game, request.form))
    chosen = dealing.opening_from_form(site(), visitor(), game, with_upload("text"))
    if not chosen.is_against_anyone:
        return see_other("board.show", slug=starting.start_and_keep_settings(site(), visitor(), game, chosen))
    return see_other("board.show", slug=seeks.start(site(), visitor(), game, chosen))


@pages.get("/<game:game>/waiting")
def waiting(game: AnyGame) -> str:
    if len(game.sides) == 1:
        abort(404)
    return render_template("game/play_anyone.html", game=game)


@pages.get("/<game:game>/rules")
def rules(game: AnyGame) -> str:
    return render_template("game/rules.html", game=game)


@pages.get("/<game:game>/leaderboard")
def leaderboard(game: AnyGame) -> str:
    id = request.args.get("board") or _asked_by_options(game)
    shown = None if daily.label_of(id) else leaderboards.find(game, id)  # a daily has a page of its own
    if not shown:
        abort(404)
    return render_template(
        "game/leaderboard.html",
        game=game,
        leaderboard=shown,
        choices=leaderboards.choices(game),
        overall_url=leaderboards.main_url(game) if game.has_stars else None,
        rows=[shown.row(entry) for entry in top_entries(site(), visitor(), game.name, shown.id)],
    )


def _asked_by_options(game: AnyGame) -> str:
    """The address may have the fields that start a game. Where those lead to no leaderboard, the first is shown."""
    try:
        found = results.leaderboard_for_form(game, request.args)
    except Refusal:
        abort(404)
    return found or next((id for id, _title in leaderboards.choices(game)), "")
