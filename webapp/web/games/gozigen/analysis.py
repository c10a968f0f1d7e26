"""The analysis board: a line of moves, and what best play makes of the position after it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from flask import url_for

from webapp.games.contract import Viewpoint
from webapp.games.gozigen import table
from webapp.games.gozigen.rules import SIDES, Position
from webapp.games.gozigen.view import View, view_of
from webapp.web.games.gozigen import names
from webapp.web.games.gozigen.arena import Arena, arena_of
from webapp.web.games.gozigen.results import results_by_cell
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Link


class PlayedMove(NamedTuple):
    side: str
    name: str


@dataclass(frozen=True)
class Analysis:
    url: str  # that its forms go to
    line: str
    ply: int
    moves: Sequence[PlayedMove]
    over: bool
    arena: Arena
    standing: str | None
    own_match_url: str | None  # of a match that must be finished first
    controls: Sequence[Control | Link]


def analysis_of(line: Sequence[str], position: Position, draft: str, own_match: str | None) -> Analysis:
    """`own_match` is the slug of a match of the viewer's that stands at this position. Then nothing is given away."""
    url = url_for("gozigen.analysis_move")
    over = position.winner is not None
    view = view_of(position, Viewpoint(revealed=True, playing=not over, draft=draft))
    scores = {} if over or own_match else table.scores(position)
    best = max(scores.values(), key=table.merit, default=None)
    return Analysis(
        url=url,
        line=" ".join(line),
        ply=len(line),
        moves=[PlayedMove(side, names.move(move)) for side, move in zip(cycle(SIDES), line)],
        over=over,
        arena=arena_of(view, playable=True, results=results_by_cell(scores, best, view.selected)),
        standing=_standing(view, best),
        own_match_url=url_for("board.show", slug=own_match) if own_match else None,
        controls=_controls(url, line),
    )


def _standing(view: View, best: int | None) -> str | None:
    if view.winner:
        return names.victory(view.winner)
    if best is None:
        return None
    return names.standing(best if view.mover == "P1" else -best)


def _controls(url: str, line: Sequence[str]) -> list[Control | Link]:
    control = partial(Control, url=url, swaps_board=True)
    one_back = " ".join(line[:-1])
    return [
        control(_("Undo"), icon="undo", id="undo", fields={"line": one_back}, enabled=bool(line), key="Control+z"),
        control(_("Restart"), icon="restart", id="reset", fields={"line": ""}),
        Link(_("Play"), url_for("games.start_page", game="gozigen"), "play"),
    ]
