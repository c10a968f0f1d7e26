"""Gozigen's own pages: the puzzles, and an analysis board whose line lives in the address."""

from flask import Blueprint, make_response, render_template, request, url_for
from werkzeug import Response

from webapp.coaching import fair_play, hints
from webapp.games.gozigen.lines import moves_in, position_after
from webapp.games.refusals import Illegal
from webapp.matches import archive
from webapp.matches.transactions import reading
from webapp.rankings import leaderboards
from webapp.rooms import fairness
from webapp.web.context import number, see_other, site, wants_partial
from webapp.web.games.gozigen.analysis import analysis_of
from webapp.web.games.gozigen.arena import arena_of
from webapp.web.games.gozigen.puzzle_list import next_puzzle, puzzle_groups
from webapp.web.games.gozigen.scene import scene_of
from webapp.web.visitors import visitor

pages = Blueprint("gozigen", __name__, url_prefix="/gozigen", template_folder="templates")
pages.add_app_template_filter(arena_of, "gozigen_arena")
pages.add_app_template_filter(scene_of, "gozigen_scene")

LONGEST_LINE = 200


@pages.get("/puzzles")
def puzzle_list() -> str:
    game = site().games["gozigen"]
    solved = leaderboards.progress(site(), visitor())[game.name]
    return render_template(
        "gozigen/puzzles.html",
        game=game,
        next_puzzle=next_puzzle(game, solved),
        groups=puzzle_groups(solved),
    )


@pages.get("/analysis")
def analysis() -> str:
    return _analysis(_line())


@pages.post("/analysis")
def analysis_move() -> Response:
    """A POST only so that the game's own script can drive this board too. Nothing is stored."""
    line = _line()
    if not wants_partial():
        return see_other(".analysis", line=" ".join(line))
    return make_response(_analysis(line), {"HX-Replace-Url": url_for(".analysis", line=" ".join(line))})


@pages.get("/analysis/<slug>")
def analyse_game(slug: str) -> Response:
    with reading(site(), visitor(), slug) as match:
        hints.require_finished(match)
        record = archive.export(match)
    if record.game != "gozigen":
        raise Illegal("This game has no such help.")
    return see_other(".analysis", line=" ".join([*record.setup.opening, *record.moves[: number("ply") or 0]]))


def _line() -> list[str]:
    line = moves_in(f"{request.values.get('line', '')} {request.form.get('move', '')}")
    if len(line) > LONGEST_LINE:
        raise Illegal("A game may have at most %(limit)s moves.", limit=LONGEST_LINE)
    return line


def _analysis(line: list[str]) -> str:
    game, position = site().games["gozigen"], position_after(line)
    fairness.check_analysis(site(), visitor(), game)
    own_match = fair_play.match_standing_at(site(), visitor(), game, position)
    return render_template(
        "gozigen/analysis_board.html" if wants_partial() else "gozigen/analysis.html",
        game=game,
        analysis=analysis_of(line, position, request.args.get("draft", ""), own_match),
    )
