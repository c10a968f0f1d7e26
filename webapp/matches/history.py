"""A match's moves. Each row caches the state that it led to, so any ply is one read away."""

from typing import TYPE_CHECKING

import msgspec

from webapp.games.contract import AnyGame, AnyStep, Step
from webapp.store import games
from webapp.store.games import MoveRow
from webapp.store.models import Move

if TYPE_CHECKING:
    from webapp.matches.match import Match


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def move_row(game: AnyGame, ply: int, step: AnyStep, now: int) -> MoveRow:
    event = game.pack_event(step.event) if ply else encode(None)
    return MoveRow(ply, step.move, game.pack_state(step.state), event, now)


def step_of(game: AnyGame, move: Move | MoveRow) -> AnyStep:
    return Step(move.text, game.unpack_state(move.state), game.unpack_event(move.event) if move.ply else None)


class History:
    def __init__(self, match: "Match", current: Move | MoveRow) -> None:
        self._match, self._row, self._game = match, match.row, match.game
        self._known = {current.ply: step_of(match.game, current)}
        self._unsaved: list[MoveRow] = []
        self.played_at = current.played_at  # of the move at the cursor when it was loaded, or of a newer one

    def at(self, ply: int) -> AnyStep:
        if ply not in self._known:
            (self._known[ply],) = self.between(ply, ply)
        return self._known[ply]

    def between(self, first: int, last: int) -> list[AnyStep]:
        return [step_of(self._game, move) for move in games.moves(self._match.session, self._row.id, first, last)]

    def times_reached(self, state: object) -> int:
        return games.times_reached(self._match.session, self._row, self._game.pack_state(state))

    def append(self, step: AnyStep, now: int) -> None:
        """Adds a move after the cursor, in place of any moves that were undone."""
        self.drop_undone()
        self._row.last_ply += 1
        self._unsaved.append(move_row(self._game, self._row.last_ply, step, now))
        self._known[self._row.last_ply] = step
        self.played_at = now

    def save(self) -> None:
        games.add_moves(self._match.session, self._row, self._unsaved)
        self._unsaved = []

    def drop_undone(self) -> None:
        if self._row.last_ply > self._row.ply:
            games.drop_undone_moves(self._match.session, self._row)
            self._row.last_ply = self._row.ply
