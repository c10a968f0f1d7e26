"""One saved game, opened for one visitor."""

import hashlib
from collections.abc import Collection
from enum import StrEnum
from typing import Any

import msgspec
from werkzeug.utils import cached_property

from webapp.errors import Forbidden, Stale
from webapp.games.contract import AnyStep
from webapp.games.options import read_options
from webapp.games.parts import Coach
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.games.seating import Bots, Seating
from webapp.live import topics
from webapp.matches import queries
from webapp.matches.clocks import Clocks
from webapp.matches.history import History, MoveRow
from webapp.matches.kind import KINDS
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.models import Contest, Player, SavedGame, Seat, Spoiler, Status

LONGEST_GAP = MINUTE  # a break between two moves counts as no more than this


class Ending(StrEnum):
    """Says how a match ended, if not on the board."""

    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    CLAIMED = "claimed"
    CALLED_OFF = "called-off"
    NO_SHOW = "no-show"  # a first move that had to be made was not
    BELL = "bell"  # a solo match, by whoever runs it
    DECIDED = "decided"  # a duel's match, by what its rival did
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
        self.kind = KINDS[row.kind](self)
        self.history = History(self, current or row.current)
        self.clocks = Clocks(self)

    @cached_property
    def options(self) -> Any:
        return read_options(self.game.options_type, self.row.options)

    @cached_property
    def contest(self) -> Contest | None:
        return self.session.get(Contest, self.row.contest_id) if self.row.contest_id else None

    @cached_property
    def rival(self) -> "Match | None":
        """Returns the match that this one tries to beat, unless that has been deleted."""
        row = queries.find(self.session, self.row.rival) if self.row.rival else None
        return Match(self.site, self.session, row, self.visitor) if row else None

    @cached_property
    def is_unseen(self) -> bool:
        """Tells whether the match poses a problem that the visitor has never seen solved."""
        if not self.row.problem:
            return False
        player = self.player or find_player(self.session, self.visitor.token)
        return not (player and self.session.get(Spoiler, (player.id, self.row.game_name, self.row.problem)))

    @property
    def seating(self) -> Seating | None:
        return read_options(Seating, self.row.options) if "opponent" in self.row.options else None

    @property
    def bots(self) -> Bots:
        return {seat.side: seat.cpu for seat in self.row.seats if seat.cpu}

    @property
    def step(self) -> AnyStep:
        return self.history.at(self.row.ply)

    @property
    def under_way(self) -> bool:
        return self.row.status == Status.PLAYING

    @property
    def over(self) -> bool:
        return self.row.status == Status.OVER

    @property
    def is_ranked(self) -> bool:
        """Tells whether its result counts, or will."""
        return self.row.leaderboard is not None and self.row.unranked is None

    @property
    def undo_is_free(self) -> bool:
        return not self.row.online and self.game.ranking is not None and self.game.ranking.undo_is_free

    @property
    def has_gravity(self) -> bool:
        return self.under_way and bool(self.game.without_gravity(self.options) != self.options)

    @property
    def time(self) -> int:
        """Returns the milliseconds from the first change to the last.

        Moves that a bad line held up arrive together, so the server's sum of the gaps alone could be far too short.
        """
        return max(self.row.elapsed, self.row.page_elapsed)

    @property
    def gap(self) -> int:
        """Returns the milliseconds since the last change, as far as they count towards the time."""
        return max(0, min(self.now - self.row.updated_at, LONGEST_GAP)) if self.row.revision else 0

    @property
    def own_seats(self) -> list[Seat]:
        return [seat for seat in self.row.seats if seat.player and seat.player.token == self.visitor.token]

    @property
    def player(self) -> Player | None:
        """Returns the visitor, if they play in this match."""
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
        """Returns the latest earlier ply at which one of these seats was to move."""
        return next((ply for ply in reversed(range(self.row.ply)) if self.mover_at(ply) in seats), None)

    def require_player(self) -> Player:
        if not (player := self.player):
            raise Forbidden("This is someone else's game. You can watch it, but only its players can change it.")
        return player

    def require_revision(self, revision: int | None) -> None:
        if revision != self.row.revision:
            raise moved_on()

    def unrank(self, reason: Unranked) -> None:
        """Stops the match from counting. If it has a reason already, that one stands."""
        self.row.unranked = self.row.unranked or reason

    def seat(self, player: Player) -> None:
        """Puts the player in the free seat, which starts the game."""
        next(seat for seat in self.row.seats if not seat.player).player = player
        self.row.status = Status.PLAYING
        self.row.updated_at = self.now
        self.kind.after_seating()
        self.clocks.run_for(self.mover, self.now)
        self.publish()

    def raise_revision(self) -> None:
        self.row.elapsed += self.gap
        self.row.revision += 1
        self.row.updated_at = self.now
        self.row.hint = None

    def end(self, winner: str | None, ending: Ending) -> None:
        """Ends the match in some way that the board does not show, such as a resignation."""
        self.raise_revision()
        self.clocks.stop(self.mover, self.arrived_at)
        self._finish(winner, ending)
        self.publish()

    def give_up(self) -> None:
        """Ends the visitor's own match, which is solo or against a bot."""
        self.require_player()
        if not self.under_way:
            raise Illegal("This game has not started, or is already over.")
        self.end(next(iter(self.bots), None), Ending.RESIGNATION)

    def finish_if_decided(self) -> None:
        if outcome := self.game.outcome(self.setup, self.step.state):
            self._finish(outcome.winner, None)

    def note_position(self) -> None:
        """Stores where a match that counts stands, so that help elsewhere can find it without a scan."""
        row, coach = self.row, self.game.coach
        counts = self.is_ranked or self.kind.refuses_help
        is_own_position = row.ply > 0 or row.contest_id is not None or self.kind.starts_at_own_position
        # A match with a fixed problem is kept fair by spoilers instead.
        if coach and counts and is_own_position and not row.problem and not self.over:
            row.position = position_hash(coach, self.step.state)
        else:
            row.position = None

    def publish(self) -> None:
        """Tells whoever follows the match. Call it in the transaction that writes the change."""
        topics.publish(self.session, self.kind.topics_to_raise(), self.now)

    def _finish(self, winner: str | None, ending: Ending | None) -> None:
        self.row.status, self.row.winner, self.row.ending = Status.OVER, winner, ending
        self.row.position = None
        if self.row.online:
            self.row.offers.clear()
        self.kind.finish()


def position_hash(coach: Coach[Any, Any], state: object) -> int:
    key = msgspec.json.encode(coach.position_key(state))
    return int.from_bytes(hashlib.blake2b(key, digest_size=7).digest())


def moved_on() -> Stale:
    return Stale("This game has moved on, perhaps in another tab. Here is the current board.")
