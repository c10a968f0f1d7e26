"""The puzzles that a player can pick, grouped by their length: all, those of one theme, or those that they missed."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from webapp.games.contract import AnyGame
from webapp.games.gozigen.puzzles import GRADES, MISSED, SETS, Puzzle, next_unsolved, puzzles_among
from webapp.web.games.gozigen import names
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, new_game


class PuzzleButton(NamedTuple):
    id: str
    number: int
    solved: bool
    missed: bool


class PuzzleGroup(NamedTuple):
    title: str
    progress: str
    puzzles: list[PuzzleButton]


class PuzzleSet(NamedTuple):
    url: str
    label: str
    current: bool


@dataclass(frozen=True)
class PuzzleList:
    among: str | None
    sets: Sequence[PuzzleSet]
    next: Control | None
    groups: Sequence[PuzzleGroup]


def puzzle_list(game: AnyGame, among: str | None, progress: Container[str]) -> PuzzleList:
    listed = puzzles_among(among, progress)
    groups = (_group(moves, listed, progress) for moves in GRADES)
    first = next_unsolved(among, progress)
    return PuzzleList(
        among,
        sets=[_set(each, among, progress) for each in (None, *SETS)],
        next=_play(game, first, among) if first else None,
        groups=[group for group in groups if group.puzzles],
    )


def next_puzzle(game: AnyGame, progress: Container[str]) -> Control | None:
    """A puzzle that was missed comes before a new one."""
    if missed := next_unsolved(MISSED, progress):
        return new_game(game, _("Retry puzzle %(number)s", number=missed.number), puzzle=missed.id, among=MISSED)
    new = next_unsolved(None, progress)
    return new_game(game, names.puzzle(new.number), puzzle=new.id) if new else None


def _play(game: AnyGame, puzzle: Puzzle, among: str | None) -> Control:
    return new_game(game, _("Play") + ": " + names.puzzle(puzzle.number), primary=True, puzzle=puzzle.id, among=among)


def _set(among: str | None, shown: str | None, progress: Container[str]) -> PuzzleSet:
    label = f"{names.puzzle_set(among)} ({len(puzzles_among(among, progress))})"
    return PuzzleSet(url_for("gozigen.puzzles", among=among), label, among == shown)


def _group(moves: int, listed: Sequence[Puzzle], progress: Container[str]) -> PuzzleGroup:
    buttons = [
        PuzzleButton(each.id, each.number, each.id in progress, each.is_missed(progress))
        for each in listed
        if each.moves == moves
    ]
    done = sum(button.solved for button in buttons)
    return PuzzleGroup(names.win_in(moves), _("Cleared: %(done)s of %(all)s", done=done, all=len(buttons)), buttons)
