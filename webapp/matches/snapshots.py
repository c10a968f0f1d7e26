"""A game as one viewer may see it. Templates get these, never rows or states."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from webapp.coaching import spoilers
from webapp.contests.daily import streak
from webapp.games.contract import AnyGame, Hint, Sight
from webapp.matches.match import Table
from webapp.players.identity import Identity, identity_of
from webapp.rankings.leaderboards import Entry, own_entry
from webapp.store.models import Seat

FRESH = 1_500  # for so long after a move, a page animates it and shows the CPU thinking
NEW = 30_000


@dataclass(frozen=True)
class Occupant:
    identity: Identity | None
    cpu: str | None
    own: bool
    time_left: int | None
    running: bool
    rating: int | None  # after a rated game
    rating_change: int | None


@dataclass(frozen=True)
class Proposal:
    id: str
    own: bool
    declined: bool


@dataclass(frozen=True)
class Summary:
    """Enough for a line in a list of games."""

    id: str
    game: AnyGame
    options: Mapping[str, str]
    board: str | None
    challenge: date | None
    ranked: bool
    unranked: str | None
    status: str
    ply: int
    winner: str | None
    ending: str | None
    score: int | None
    elapsed: int
    updated_at: int
    seats: Mapping[str, Occupant]
    me: Identity | None  # None for someone who only watches
    online: bool
    pulse: int | None
    playing: bool  # the viewer makes the next move
    view: Any


@dataclass(frozen=True)
class Snapshot(Summary):
    revision: int
    events: list[Any]  # of the last turn: the last move, and before it the one that the CPU answered
    fresh: bool
    new: bool
    hint: Hint | None
    hint_costs: bool  # a ranking: this game's, or that of later games of its problem
    before_reply: Any  # the view to show while the CPU seems to think
    can_undo: bool
    can_redo: bool
    offers: Mapping[str, Proposal]  # by kind; only players see them
    rematch: str | None
    streak: int  # days, once a daily challenge is over
    entry: Entry | None  # the viewer's place on this game's leaderboard, once it is over


def _occupant(table: Table, seat: Seat) -> Occupant:
    deadline = table.row.deadline if seat is table.mover else None
    return Occupant(
        identity=identity_of(seat.player) if seat.player else None,
        cpu=seat.cpu,
        own=seat in table.own_seats,
        time_left=max(0, deadline - table.now) if deadline else seat.time_left,
        running=deadline is not None,
        rating=seat.rating,
        rating_change=seat.rating_change,
    )


def _proposals(table: Table) -> dict[str, Proposal]:
    sides = {seat.side for seat in table.own_seats}
    offers = sorted(table.row.offers, key=lambda offer: not offer.declined) if table.online and sides else []
    return {o.kind: Proposal(o.id, o.side in sides, o.declined) for o in offers if o.side in sides or not o.declined}


def summary_of(table: Table, draft: str = "", hint: str = "") -> Summary:
    row, own, player = table.row, table.own_seats, table.player
    playing = row.status == "playing" and table.mover in own
    return Summary(
        id=row.slug,
        game=table.game,
        options=row.options,
        board=row.board,
        challenge=row.challenge,
        ranked=row.ranked,
        unranked=row.unranked,
        status=row.status,
        ply=row.ply,
        winner=row.winner,
        ending=row.ending,
        score=row.score,
        elapsed=row.elapsed,
        updated_at=row.updated_at,
        seats={seat.side: _occupant(table, seat) for seat in row.seats},
        online=row.online,
        pulse=row.pulse,
        me=identity_of(player) if player else None,
        playing=playing,
        view=table.game.view(table.setup, table.step.state, Sight(row.revealed, playing, draft, hint)),
    )


def snapshot_of(table: Table, draft: str = "") -> Snapshot:
    row, player = table.row, table.player
    fresh = 0 < row.ply == row.last_ply and table.now - table.played_at < FRESH
    steps = table.last_turn()
    thinking = fresh and len(steps) > 1
    over = row.status == "over"
    hint = Hint(**row.hint) if row.hint and player else None
    return Snapshot(
        **vars(summary_of(table, draft, hint.move if hint else "")),
        hint=hint,
        hint_costs=row.ranked or bool(player and spoilers.is_unspoiled(table, player)),
        offers=_proposals(table),
        rematch=row.rematch,
        streak=streak(table.session, player.id, row.name, table.site.today())
        if over and player and row.challenge
        else 0,
        revision=row.revision,
        events=[step.event for step in steps if step.event is not None],
        fresh=fresh,
        new=row.revision == 0 and table.now - row.created_at < NEW,
        before_reply=table.game.view(table.setup, steps[0].state, Sight(row.revealed)) if thinking else None,
        can_undo=bool(player) and table.last_ply_of(table.own_seats) is not None,
        can_redo=bool(player) and not over and row.ply < row.last_ply,
        entry=own_entry(table.session, player.id, row.name, row.board) if over and player and row.board else None,
    )
