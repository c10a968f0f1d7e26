"""Where each move leads with best play, as the analysis board writes it on the cells."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.games.gozigen import table
from webapp.games.gozigen.rules import CELLS, Move
from webapp.web.games.gozigen import names


class MoveResult(NamedTuple):
    move: Move
    score: int  # as `table.score` gives it
    best: bool
    hidden: bool  # another piece is picked

    @property
    def source_name(self) -> str:
        return names.source(self.move.source)

    @property
    def outcome(self) -> str:
        if self.score == 0:
            return "draws"
        return "wins" if self.score > 0 else "loses"

    @property
    def figure(self) -> str:
        if self.score == 0:
            return "="
        sign = "+" if self.score > 0 else "-"
        return f"{sign}{names.own_moves(self.score)}"


def results_by_cell(scores: Mapping[Move, int], best: int | None, picked: str) -> dict[int, tuple[MoveResult, ...]]:
    def results_on(cell: int) -> tuple[MoveResult, ...]:
        """The best come first, since a small cell has room for only a few."""
        here = [(move, score) for move, score in scores.items() if move.target == cell]
        here.sort(key=lambda each: table.merit(each[1]), reverse=True)
        return tuple(
            MoveResult(move, score, score == best, bool(picked) and picked != str(move.source)) for move, score in here
        )

    return {cell: results_on(cell) for cell in CELLS}
