"""A match's moves. Each row caches the state that it led to, so any ply is one read away."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from sqlalchemy import (
    bindparam,
    delete,
    func,
    insert,
    select,
)

from webapp.games.contract import AnyGame, AnyStep, Step
from webapp.store.database import Session
from webapp.store.models import Move, SavedGame

if TYPE_CHECKING:
    from webapp.matches.match import Match


class MoveRow(NamedTuple):
    """A move as a plain row, which costs far less than an object."""

    ply: int
    text: str
    state: str
    event: str
    played_at: int


_UP_TO_LAST = (Move.game_id == bindparam("game_id"), Move.ply <= bindparam("last"))
_MOVES = select(*(getattr(Move, name) for name in MoveRow._fields))
_MOVES = _MOVES.where(*_UP_TO_LAST, Move.ply >= bindparam("first")).order_by(Move.ply)
_TIMES_REACHED = select(func.count()).where(*_UP_TO_LAST, Move.state == bindparam("state"))
_ADD_MOVE = insert(Move)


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
        self._last_stored_ply = match.row.last_ply
        self.played_at = current.played_at  # of the move at the cursor when it was loaded, or of a newer one

    def at(self, ply: int) -> AnyStep:
        if ply not in self._known:
            (self._known[ply],) = self.between(ply, ply)
        return self._known[ply]

    def between(self, first: int, last: int) -> list[AnyStep]:
        return [step_of(self._game, move) for move in read_moves(self._match.session, self._row.id, first, last)]

    def times_reached(self, state: object) -> int:
        asked = {"game_id": self._row.id, "last": self._row.ply, "state": self._game.pack_state(state)}
        return self._match.session.scalars(_TIMES_REACHED, asked).one()

    def repeated_states(self) -> list[object]:
        """Returns the states that have come up more than once."""
        query = select(Move.state).where(*_UP_TO_LAST).group_by(Move.state).having(func.count() > 1)
        found = self._match.session.scalars(query, {"game_id": self._row.id, "last": self._row.ply})
        return [self._game.unpack_state(state) for state in found]

    def append(self, step: AnyStep, now: int) -> None:
        """Adds a move after the cursor, in place of any that were undone. It is not stored until `save`."""
        self._row.last_ply = self._row.ply + 1
        self._unsaved.append(move_row(self._game, self._row.last_ply, step, now))
        self._known[self._row.last_ply] = step
        self.played_at = now

    def save(self) -> None:
        if self._unsaved[0].ply <= self._last_stored_ply:
            self._delete_from(self._unsaved[0].ply)
        add_moves(self._match.session, self._row, self._unsaved)
        self._unsaved, self._last_stored_ply = [], self._row.last_ply

    def drop_undone(self) -> None:
        self._delete_from(self._row.ply + 1)
        self._row.last_ply = self._row.ply

    def _delete_from(self, ply: int) -> None:
        self._match.session.execute(delete(Move).where(Move.game_id == self._row.id, Move.ply >= ply))


def read_moves(session: Session, game_id: int, first: int, last: int) -> list[MoveRow]:
    rows = session.connection().execute(_MOVES, {"game_id": game_id, "first": first, "last": last})
    return list(map(MoveRow._make, rows.all()))


def add_moves(session: Session, game: SavedGame, moves: Sequence[MoveRow]) -> None:
    game_id = game.id
    rows = [
        {"game_id": game_id, "ply": ply, "text": text, "state": state, "event": event, "played_at": played_at}
        for ply, text, state, event, played_at in moves
    ]
    session.connection().execute(_ADD_MOVE, rows)
