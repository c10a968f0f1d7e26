"""Gozigen's own pages: lessons, puzzles, a move played out, and an analysis board whose line lives in the address."""

from flask import Blueprint, abort, flash, make_response, redirect, render_template, request
from werkzeug import Response

from webapp.coaching import fair_play, hints
from webapp.games.contract import AnyGame
from webapp.games.gozigen.lines import positions_along
from webapp.games.gozigen.puzzles import SETS, next_unsolved
from webapp.games.reading import read_choice
from webapp.matches import archive, opening, starting
from webapp.matches.kind import Help
from webapp.matches.match import Match
from webapp.matches.transactions import reading
from webapp.rankings import leaderboards
from webapp.web import limits
from webapp.web.context import number, see_other, site, wants_partial
from webapp.web.games.gozigen import names
from webapp.web.games.gozigen.analysis import Place, analysis_of
from webapp.web.games.gozigen.arena import arena_of
from webapp.web.games.gozigen.lessons import lesson_cards
from webapp.web.games.gozigen.paper import opened_up
from webapp.web.games.gozigen.puzzle_list import puzzle_list
from webapp.web.games.gozigen.scene import scene_of
from webapp.web.games.gozigen.why import play_out, why_frame
from webapp.web.language import gettext as _
from webapp.web.pages.replay import asked_ply, viewer
from webapp.web.visitors import visitor

pages = Blueprint("gozigen", __name__, url_prefix="/gozigen", template_folder="templates")
pages.add_app_template_filter(arena_of, "gozigen_arena")
pages.add_app_template_filter(scene_of, "gozigen_scene")
pages.add_app_template_filter(opened_up, "gozigen_opened_up")
pages.add_app_template_filter(names.size_mark, "gozigen_size")
pages.add_app_template_global(names.contents, "gozigen_contents")


@pages.get("/lessons")
def lessons() -> str:
    cards = lesson_cards(_game(), _progress())
    return render_template("gozigen/lessons.html", game=_game(), cards=cards, done=sum(card.done for card in cards))


@pages.get("/puzzles")
def puzzles() -> str:
    among = request.args.get("among") or None
    if among not in (None, *SETS):
        abort(404)
    return render_template("gozigen/puzzles.html", game=_game(), listed=puzzle_list(_game(), among, _progress()))


@pages.post("/puzzles/next")
@limits.new_games
def next_puzzle() -> Response:
    among = read_choice(request.form, "among", SETS)
    if not (puzzle := next_unsolved(among, _progress(), after=number("after") or 0)):
        flash(_("You have solved all of these. Well done!"))
        return see_other(".puzzles")
    chosen = opening.from_form(_game(), {"puzzle": puzzle.id, "among": among}, site().rng)
    return see_other("board.show", slug=starting.start(site(), visitor(), _game(), chosen))


@pages.get("/why/<slug>/<int:at>")
@limits.searches
def why(slug: str, at: int) -> Response:
    with reading(site(), visitor(), slug) as match:
        _require_gozigen(match)
        shown = play_out(match, at)
        frame = why_frame(match, at, shown, asked_ply(len(shown.moves)))
    return viewer(frame)


@pages.get("/analysis")
def analysis() -> Response:
    return _analysis(Place.read(request.args, number("ply")))


@pages.post("/analysis")
def analysis_move() -> Response:
    """This is a POST only so that the game's own script can drive this board too. Nothing is stored."""
    place = Place.read(request.form, number("ply")).after(request.form.get("move", ""))
    return _analysis(place) if wants_partial() else redirect(place.url, 303)


@pages.get("/analysis/<slug>")
def analyse_game(slug: str) -> Response:
    with reading(site(), visitor(), slug) as match:
        hints.require_finished(match)
        _require_gozigen(match)
        record = archive.export(match)
    ply = len(record.setup.opening) + (number("ply") or 0)
    return redirect(Place.within((*record.setup.opening, *record.moves), ply).url, 303)


def _analysis(place: Place) -> Response:
    game, positions = _game(), positions_along(place.played)
    with site().database.read() as session:
        fair_play.check_help(session, Help(visitor().token, game, is_on_any_position=True))
        refusal = fair_play.in_the_way(session, visitor(), game, positions[-1:])
    page = render_template(
        "gozigen/analysis_board.html" if wants_partial() else "gozigen/analysis.html",
        game=game,
        analysis=analysis_of(place, positions, request.args.get("draft", ""), refusal),
    )
    return make_response(page, {"HX-Replace-Url": place.url})


def _game() -> AnyGame:
    return site().games["gozigen"]


def _progress() -> dict[str, int]:
    return leaderboards.progress(site(), visitor())[_game().name]


def _require_gozigen(match: Match) -> None:
    if match.game is not _game():
        raise hints.no_such_help()
