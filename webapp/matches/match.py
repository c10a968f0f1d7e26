"""One saved game, opened for one visitor inside one transaction.

Only these methods change a match. Each keeps the revision, the clocks and the offers right, and tells those who follow.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import Any

import msgspec

from webapp.errors import Forbidden, Stale
from webapp.games.contract import AnyStep
from webapp.games.options import read_options, write_options
from webapp.games.seating import Bots, Seating
from webapp.live import topics
from webapp.matches import signals
from webapp.matches.clocks import Clocks
from webapp.matches.history import History
from webapp.matches.policy import Policy
from webapp.players.visitor import Visitor, tag_of
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.games import MoveRow
from webapp.store.models import Player, SavedGame, Seat, Status

LONGEST_GAP = MINUTE  # a break between two moves counts as no more than this


class Ending(StrEnum):
    """How a match ended, if not on the board."""

    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    CLAIMED = "claimed"
    CALLED_OFF = "called-off"
    NO_SHOW = "no-show"  # a first move that had to be made was not
    BELL = "bell"  # a solo match, by whoever runs it
    STOPPED = "stopped"  # an online match, as a draw


class OfferKind(StrEnum):
    TAKEBACK = "takeback"
    DRAW = "draw"
    REMATCH = "rematch"


class Match:
    def __init__(
        self, site: Site, session: Session, row: SavedGame, visitor: Visitor, current: MoveRow | None = None
    ) -> None:
        self.site, self.session, self.row, self.visitor = site, session, row, visitor
        self.now = site.now()
        self.arrived_at = visitor.arrived_at or self.now
        self.game = site.games[row.game_name]
        self.setup = msgspec.json.decode(row.setup, type=self.game.setup_type)
        self.policy = msgspec.json.decode(row.policy, type=Policy)
        self.history = History(session, row, self.game, current or row.current)
        self.clocks = Clocks(session, row, self.policy)

    @property
    def options(self) -> Any:
        """Of the game's `options_type`."""
        return read_options(self.game.options_type, self.row.options)

    @property
    def seating(self) -> Seating | None:
        return read_options(Seating, self.row.options) if "opponent" in self.row.options else None

    @property
    def bots(self) -> Bots:
        return {seat.side: seat.cpu for seat in self.row.seats if seat.cpu}

    @property
    def step(self) -> AnyStep:
        """The one at the cursor."""
        return self.history.at(self.row.ply)

    @property
    def under_way(self) -> bool:
        return self.row.status == Status.PLAYING

    @property
    def over(self) -> bool:
        return self.row.status == Status.OVER

    @property
    def time(self) -> int:
        """The milliseconds from the first change to the last.

        Moves that a bad line held up arrive together, so the server's sum of the gaps alone could be far too short.
        """
        return max(self.row.elapsed, self.row.page_elapsed)

    @property
    def gap(self) -> int:
        """The milliseconds since the last change, as far as they count towards the time."""
        return max(0, min(self.now - self.row.updated_at, LONGEST_GAP)) if self.row.revision else 0

    @property
    def own_seats(self) -> list[Seat]:
        return [seat for seat in self.row.seats if seat.player and seat.player.token == self.visitor.token]

    @property
    def player(self) -> Player | None:
        """The visitor, if they play in this match."""
        return next((seat.player for seat in self.own_seats), None)

    @property
    def mover(self) -> Seat:
        return self.mover_at(self.row.ply)

    @property
    def own_turn(self) -> bool:
        return self.under_way and self.mover in self.own_seats

    def mover_at(self, ply: int) -> Seat:
        side = self.game.turn(self.history.at(ply).state)
        return next(seat for seat in self.row.seats if seat.side == side)

    def opposite(self, seat: Seat) -> Seat:
        return next(other for other in self.row.seats if other is not seat)

    def last_turn_of(self, seats: Collection[Seat]) -> int | None:
        """The latest earlier ply at which one of these was to move."""
        return next((ply for ply in reversed(range(self.row.ply)) if self.mover_at(ply) in seats), None)

    def require_player(self) -> Player:
        if not (player := self.player):
            raise Forbidden("This is someone else's game. You can watch it, but only its players can change it.")
        return player

    def require_revision(self, revision: int | None) -> None:
        if revision != self.row.revision:
            raise Stale("This game has moved on, perhaps in another tab. Here is the current board.")

    def require_allowed(self, allowed: bool) -> None:
        """Takes one of the policy's fields."""
        if not allowed and not self.over:
            raise Forbidden("You cannot do that until this game is over.")

    def seat(self, player: Player) -> None:
        """In the free seat, which starts the game."""
        next(seat for seat in self.row.seats if not seat.player).player = player
        self.row.status = Status.PLAYING
        self.row.updated_at = self.now
        signals.seated.send(self)
        self.clocks.run_for(self.mover, self.now)
        self.publish()

    def play(self, move: str) -> None:
        """The mover's clock stops at the moment when the request arrived."""
        signals.moving.send(self)
        seat = self.mover
        step = self.game.play(self.setup, self.step.state, move, self.history.times_reached)
        # A bot's reply shares the revision of the move that it answers.
        if not seat.cpu:
            self._raise_revision()
        self.clocks.stop(seat, self.arrived_at)
        self.clocks.add_increment(seat)
        if self.row.online:
            # A move answers every offer, except the mover's own offer of a draw.
            standing = (OfferKind.DRAW, seat.side, False)
            self.row.offers = [each for each in self.row.offers if (each.kind, each.side, each.declined) == standing]
        self.history.append(step, self.now)
        self._go_to(self.row.last_ply)

    def take_back_to(self, ply: int) -> None:
        """Alone, the later moves stay for redo. Between two people they are gone."""
        signals.moving.send(self)
        self._raise_revision()
        self.clocks.stop(self.mover, self.arrived_at)
        signals.taken_back.send(self)
        self._go_to(ply)
        if not self.policy.undo:
            self.history.drop_undone()

    def redo_to(self, ply: int) -> None:
        signals.moving.send(self)
        self._raise_revision()
        self._go_to(ply)

    def touch(self) -> None:
        """Makes it the one that its player was last at."""
        self.row.updated_at = self.now

    def add_page_gap(self, took: int | None) -> None:
        """Adds the gap before the coming change, as the player's page timed it, to the page's own sum."""
        if took and self.row.revision:
            self.row.page_elapsed += min(took, LONGEST_GAP)

    def replace_gap(self, took: int) -> None:
        """Counts `took` as the gap before the coming change, unless the match is too young for that to be true."""
        if self.row.elapsed + took <= self.now - self.row.created_at:
            self.row.updated_at = self.now - took

    def stop_gravity(self, options: msgspec.Struct) -> None:
        self.row.options = self.row.options | write_options(options)
        signals.gravity_stopped.send(self)

    def end(self, winner: str | None, ending: Ending) -> None:
        """Off the board."""
        self._raise_revision()
        self.clocks.stop(self.mover, self.arrived_at)
        self._finish(winner, ending)
        self.publish()

    def finish_if_decided(self) -> None:
        if outcome := self.game.outcome(self.setup, self.step.state):
            self._finish(outcome.winner, None)

    def publish(self) -> None:
        """Tells whoever follows an online match or one of its players."""
        if self.row.online:
            players = {topics.of_player(tag_of(seat.player.token)) for seat in self.row.seats if seat.player}
            topics.publish(self.session, {topics.of_game(self.row.slug), *players}, self.now)

    def _go_to(self, ply: int) -> None:
        self.row.ply = ply
        self.finish_if_decided()
        signals.moved.send(self)
        self.clocks.run_for(self.mover, self.now)
        self.publish()

    def _raise_revision(self) -> None:
        row = self.row
        row.elapsed += self.gap
        row.revision += 1
        row.updated_at = self.now
        row.hint = None

    def _finish(self, winner: str | None, ending: Ending | None) -> None:
        self.row.status, self.row.winner, self.row.ending = Status.OVER, winner, ending
        if self.row.online:
            self.row.offers.clear()
        signals.finished.send(self)
