"""What every page that shows a match knows of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import url_for

from webapp.coaching import spoilers
from webapp.games.contract import DRAW, AnyGame, Viewpoint
from webapp.games.ranking import Unranked
from webapp.games.seating import Clock, Seating
from webapp.matches.kind import Kind
from webapp.matches.match import Ending, Match
from webapp.players.identity import Identity, identity_of
from webapp.store.models import Seat, Status
from webapp.web.language import gettext as _
from webapp.web.presenter import Presenter, presenter_of
from webapp.web.view_models import contests
from webapp.web.view_models.contests import ContestView
from webapp.web.view_models.published import PublishedView, published_view


@dataclass(frozen=True)
class SeatView:
    identity: Identity | None
    cpu: str | None  # its level
    stand_in: str | None  # for the name, if no player sits here
    own: bool
    time_left: int | None
    running: bool
    rating: int | None
    rating_change: int | None  # after a rated match


@dataclass(frozen=True)
class Summary:
    slug: str
    url: str
    game: AnyGame
    presenter: Presenter
    kind: type[Kind]
    sealed: bool  # no help, replay or copy is to be had until its round ends
    options: Any  # of the game's `options_type`
    seating: Seating | None
    contest: ContestView | None
    published: PublishedView | None
    online: bool
    status: Status
    ply: int
    winner: str | None
    ending: Ending | None
    elapsed: int
    updated_at: int
    ranked: bool
    unranked: Unranked | None
    score: int | None
    tiebreak: int | None
    seats: Mapping[str, SeatView]
    me: Identity | None  # None for someone who only watches
    playing: bool  # the viewer makes the next move
    view: Any

    @property
    def over(self) -> bool:
        return self.status is Status.OVER

    @property
    def under_way(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def title(self) -> str:
        if not self.contest:
            return self._own_title
        return f"{self.contest.title} · {self._own_title}" if self.in_room else self.contest.title

    @property
    def in_room(self) -> bool:
        return self.kind.is_in_room

    @property
    def _own_title(self) -> str:
        if self.kind.is_from_pool:
            return self.presenter.pool_title(self.view)
        if not self.online:
            return self.presenter.describe(self)
        clock = self.seating.clock if self.seating else Clock.NONE
        return _("Online game") if clock is Clock.NONE else f"{_('Online game')} {clock}"

    @property
    def verdict(self) -> str:
        if self.ending is Ending.CALLED_OFF:
            return _("Called off")
        if self.winner == DRAW:
            return _("Draw")
        if self.ending is Ending.RESIGNATION and self.kind.is_from_pool:
            return _("Given up")
        if self.ending is Ending.DECIDED:
            return _("The duel is over")
        return _("Time is up") if self.ending is Ending.BELL else self.presenter.verdict(self)

    @property
    def own_side(self) -> str | None:
        """Returns None for a watcher, and for two players at one screen."""
        own = [side for side, seat in self.seats.items() if seat.own]
        return own[0] if len(own) == 1 else None

    @property
    def opponent(self) -> SeatView | None:
        if self.own_side is None or self.status is Status.WAITING:
            return None
        return next((seat for seat in self.seats.values() if not seat.own), None)

    def subject(self, side: str) -> str:
        """Names whoever plays that side, to begin a sentence."""
        if self.own_side is None:
            return self.presenter.side_name(side)
        return _("You") if side == self.own_side else _("Your opponent")

    @property
    def players(self) -> list[Identity]:
        return list(dict.fromkeys(seat.identity for seat in self.seats.values() if seat.identity))


def summary_of(match: Match, viewpoint: Viewpoint | None = None, *, needs_title: bool = True) -> Summary:
    row, player = match.row, match.player
    viewpoint = viewpoint or Viewpoint(row.revealed, concealed=spoilers.conceals_board(match))
    identities = contests.identities_in(match)
    seats = {seat.side: seat for seat in row.seats}
    return Summary(
        slug=row.slug,
        url=url_for("board.show", slug=row.slug),
        game=match.game,
        presenter=presenter_of(match.game),
        kind=type(match.kind),
        sealed=match.kind.is_sealed,
        options=match.options,
        seating=match.seating,
        contest=contests.view_of(match) if needs_title else None,
        published=published_view(match),
        online=row.online,
        status=Status(row.status),
        ply=row.ply,
        winner=row.winner,
        ending=Ending(row.ending) if row.ending else None,
        elapsed=match.time,
        updated_at=row.updated_at,
        ranked=match.is_ranked,
        unranked=Unranked(row.unranked) if row.unranked else None,
        score=row.score,
        tiebreak=row.tiebreak,
        seats={side: _seat_view(match, seats[side], identities) for side in match.game.sides},
        me=identity_of(player) if player else None,
        playing=match.own_turn,
        view=match.game.view(match.setup, match.step.state, viewpoint),
    )


def _seat_view(match: Match, seat: Seat, identities: Mapping[int, Identity]) -> SeatView:
    running = match.row.deadline is not None and match.clocks.started and seat is match.mover
    return SeatView(
        identity=identities[seat.player.id] if seat.player else None,
        cpu=seat.cpu,
        stand_in=None if seat.player else _stand_in(match, seat),
        own=seat in match.own_seats,
        time_left=match.clocks.left_to_show(match.now) if running else seat.time_left,
        running=running,
        rating=seat.rating,
        rating_change=seat.rating_change,
    )


def _stand_in(match: Match, seat: Seat) -> str:
    if seat.cpu:
        return presenter_of(match.game).bot_name(seat.cpu)
    # A player leaves their seat by deleting the game, or everything of theirs.
    return _("Free seat") if match.row.status == Status.WAITING else _("Former player")
