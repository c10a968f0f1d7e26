"""Gozigen's puzzles on a worksheet."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from webapp.games.contract import AnyGame, AnyStep, Viewpoint
from webapp.games.gozigen.game import Moved, Options, Setup
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.puzzles import puzzle_ids, puzzles
from webapp.games.gozigen.reasons import merits
from webapp.games.gozigen.rules import parse_move
from webapp.games.gozigen.view import View, view_of
from webapp.web.games.gozigen import explanations, names
from webapp.web.language import gettext as _
from webapp.web.paper import Answer, Paper, Problem
from webapp.web.view_models.controls import Control, Link, new_game


class GozigenPaper(Paper):
    field = "puzzles"

    def ids_in(self, typed: str) -> list[str]:
        return puzzle_ids(typed)

    def prints(self, task_id: str) -> bool:
        return task_id in puzzles()

    def problem(self, game: AnyGame, id: str) -> Problem:
        setup = game.deal(Options(puzzle=id), Random(0)).setup
        puzzle = puzzles()[id]
        return Problem(id, names.puzzle(puzzle.number), names.win_in(puzzle.moves), setup)

    def can_print(self, task_id: str) -> bool:
        return task_id in puzzles()

    def play_button(self, game: AnyGame, id: str) -> Control | Link:
        return new_game(game, _("Play"), primary=True, puzzle=id)

    def answer(self, steps: Sequence[AnyStep]) -> Answer:
        moves = [_in_short(step.event) for step in steps if step.event]
        turns = zip_longest(moves[::2], moves[1::2])
        why = explanations.sentences(merits(steps[0].state, parse_move(steps[1].move)))
        return Answer(
            [f"{own} ({reply})" if reply else own for own, reply in turns],
            note=_("Why %(move)s?", move=moves[0]) + " " + why,
        )


def opened_up(setup: Setup) -> View:
    """Returns the puzzle's start, with its covered pieces."""
    return view_of(position_after(setup.opening), Viewpoint(revealed=True))


def _in_short(moved: Moved) -> str:
    source = names.size_mark(moved.size) if moved.source is None else names.cell(moved.source)
    return f"{source}→{names.cell(moved.target)}"
