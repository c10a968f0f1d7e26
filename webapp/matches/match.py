"""A stored game opened for one visitor inside one transaction."""

from collections.abc import Iterable
from typing import Any

import msgspec

from webapp.errors import Forbidden, Stale
from webapp.games.contract import Effort, Step
from webapp.matches import clocks
from webapp.rankings import results
from webapp.site import Site, day_of
from webapp.store import games, signals
from webapp.store import marks as mark_store
from webapp.store.database import Session
from webapp.store.models import Move, Player, SavedGame, Seat

AnyStep = Step[Any, Any]

LONGEST_GAP = 60_000  # a break between two moves counts as no more than this


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Table:
    def __init__(self, site: Site, session: Session, row: SavedGame, visitor: str, current: Move) -> None:
        self.site, self.session, self.row, self.visitor = site, session, row, visitor
        self.now = site.now()
        self.game = site.games[row.name]
        self.setup = msgspec.json.decode(row.setup, type=self.game.setup_type)
        self.step = self._decode(current)
        self.played_at = current.played_at
        self.signalled = False
        self._known = {current.ply: self.step}

    @property
    def own_seats(self) -> list[Seat]:
        return [seat for seat in self.row.seats if seat.player and seat.player.token == self.visitor]

    @property
    def player(self) -> Player | None:
        """The visitor, if they play in this game."""
        return next((seat.player for seat in self.own_seats), None)

    @property
    def online(self) -> bool:
        return self.row.online

    @property
    def out_of_time(self) -> bool:
        return self.row.deadline is not None and self.row.deadline <= self.now

    def opposite(self, seat: Seat) -> Seat:
        return next(other for other in self.row.seats if other is not seat)

    @property
    def mover(self) -> Seat:
        return self.seat_to_move(self.step)

    def seat_to_move(self, step: AnyStep) -> Seat:
        side = self.game.turn(step.state)
        return next(seat for seat in self.row.seats if seat.side == side)

    def require_player(self) -> Player:
        if not (player := self.player):
            raise Forbidden("Only a game's players can change it.")
        return player

    def require_offline(self) -> None:
        if self.online and self.row.status != "over":
            raise Forbidden("That is not allowed while an online game is under way.")

    def require_revision(self, revision: int | None) -> None:
        if revision != self.row.revision:
            raise Stale("This game has moved on, perhaps in another tab. Here is the current board.")

    def step_at(self, ply: int) -> AnyStep:
        if ply not in self._known:
            (self._known[ply],) = self.steps(ply, ply)
        return self._known[ply]

    def steps(self, first: int, last: int) -> list[AnyStep]:
        return [self._decode(move) for move in games.moves(self.session, self.row.id, first, last)]

    def last_ply_of(self, seats: Iterable[Seat]) -> int | None:
        """The latest earlier ply at which one of these was to move."""
        wanted, earlier = list(seats), reversed(range(self.row.ply))
        return next((ply for ply in earlier if self.seat_to_move(self.step_at(ply)) in wanted), None)

    def last_turn(self) -> list[AnyStep]:
        """The current step, and before it the one that it answered, if the CPU made it."""
        if self.row.ply and any(seat.cpu for seat in self.row.seats):
            previous = self.step_at(self.row.ply - 1)
            if self.seat_to_move(previous).cpu:
                return [previous, self.step]
        return [self.step]

    @property
    def played_last(self) -> str | None:
        """A player's move, if making it was the latest change."""
        return self.last_turn()[0].move if self.row.ply and self.played_at == self.row.updated_at else None

    def play(self, move: str) -> None:
        """Makes one side's move at the cursor, in place of any that were undone."""
        row = self.row
        step = self.game.play(self.setup, self.step.state, move, self._times_reached)
        if row.last_ply > row.ply:
            games.drop_undone_moves(self.session, row)
        row.last_ply = row.ply + 1
        self.session.add(stored_move(row, row.last_ply, step, self.now))
        self._known[row.last_ply], self.played_at = step, self.now
        self.go_to(row.last_ply)

    def let_cpu_reply(self) -> None:
        while self.row.status == "playing" and (level := self.mover.cpu):
            self.play(self.game.reply(self.setup, self.step.state, level, self.site.rng))

    def go_to(self, ply: int) -> None:
        self.row.ply, self.step = ply, self.step_at(ply)
        if outcome := self.game.outcome(self.setup, self.step.state):
            self.finish(outcome.winner)

    def raise_revision(self) -> None:
        """Call it once in each transaction that changes the board, before the change."""
        row = self.row
        if row.revision:
            row.elapsed += max(0, min(self.now - row.updated_at, LONGEST_GAP))
        row.revision, row.updated_at, row.hint = row.revision + 1, self.now, None
        self.signal()

    def signal(self) -> None:
        """Tells everyone who has an online game open, once the transaction has committed."""
        if self.online:
            signals.send(self.session, self.row, self.now)
            self.signalled = True

    def end(self, winner: str | None, ending: str) -> None:
        """Ends the game off the board."""
        self.raise_revision()
        clocks.stop(self.row, self.mover, self.now)
        self.finish(winner, ending)

    def unrank(self, reason: str) -> None:
        """The first reason stands."""
        self.row.unranked = self.row.unranked or reason

    def finish(self, winner: str | None, ending: str | None = None) -> None:
        row = self.row
        row.status, row.winner, row.ending = "over", winner, ending
        if self.online:
            row.offers.clear()
            if row.ply < len(row.seats):
                self.unrank("short")
            if row.ranked:
                results.rate(self.session, row, self.now)
            return
        # A solo game that just stops has a result; otherwise only a player's win does.
        player = next((seat.player for seat in row.seats if winner in (seat.side, None)), None)
        if player and not ending:
            effort = Effort(row.ply, row.elapsed, self.now - row.created_at)
            row.score, row.tiebreak = self.game.score(self.setup, self.step.state, effort)
            if row.board and not row.unranked:
                results.refresh(self.session, player, row.name, row.board)
            if row.challenge == day_of(row.created_at):
                mark_store.add_mark(self.session, player.id, row.name, "completed", str(row.challenge), self.now)

    def _times_reached(self, state: object) -> int:
        return games.times_reached(self.session, self.row, encode(state))

    def _decode(self, move: Move) -> AnyStep:
        event = None if move.ply == 0 else msgspec.json.decode(move.event, type=self.game.event_type)
        return Step(move.text, msgspec.json.decode(move.state, type=self.game.state_type), event)


def stored_move(row: SavedGame, ply: int, step: AnyStep, now: int) -> Move:
    state, event = encode(step.state), encode(step.event)
    return Move(game_id=row.id, ply=ply, text=step.move, state=state, event=event, played_at=now)
