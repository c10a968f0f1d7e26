"""The puzzles that a player can pick, grouped by their length."""

from collections.abc import Container
from typing import NamedTuple

from webapp.games.contract import AnyGame
from webapp.games.gozigen.puzzles import GRADES, puzzles
from webapp.web.games.gozigen import names
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, new_game


class PuzzleButton(NamedTuple):
    id: str
    number: int
    solved: bool


class PuzzleGroup(NamedTuple):
    title: str
    progress: str
    puzzles: list[PuzzleButton]


def puzzle_groups(solved: Container[str]) -> list[PuzzleGroup]:
    return [_group(moves, solved) for moves in GRADES]


def _group(moves: int, solved: Container[str]) -> PuzzleGroup:
    buttons = [PuzzleButton(id, each.number, id in solved) for id, each in puzzles().items() if each.moves == moves]
    done = sum(button.solved for button in buttons)
    return PuzzleGroup(names.win_in(moves), _("Cleared: %(done)s of %(all)s", done=done, all=len(buttons)), buttons)


def next_puzzle(game: AnyGame, solved: Container[str]) -> Control | None:
    """A button for the first that is not solved."""
    for puzzle in puzzles().values():
        if puzzle.id not in solved:
            return new_game(game, f"{_('Play')}: {names.puzzle(puzzle.number)}", primary=True, puzzle=puzzle.id)
    return None
