"""A game as one viewer may see it. Templates get these, never rows or states."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from webapp.games.contract import AnyGame, Hint, Sight
from webapp.play.challenges import streak
from webapp.play.leaderboards import Entry, own_entry
from webapp.play.players import Identity, identity_of
from webapp.play.table import Table

FRESH = 1_500  # for so long after a move, a page animates it and shows the CPU thinking
NEW = 30_000


@dataclass(frozen=True)
class Occupant:
    identity: Identity | None
    cpu: str | None
    own: bool


@dataclass(frozen=True)
class Summary:
    """Enough for a line in a list of games."""

    id: str
    game: AnyGame
    options: Mapping[str, str]
    board: str | None
    challenge: date | None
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
    playing: bool  # the viewer makes the next move
    view: Any

    @property
    def ranked(self) -> bool:
        return self.board is not None and self.unranked is None


@dataclass(frozen=True)
class Snapshot(Summary):
    revision: int
    events: list[Any]  # of the last turn: the last move, and before it the one that the CPU answered
    fresh: bool
    new: bool
    hint: Hint | None
    before_reply: Any  # the view to show while the CPU seems to think
    can_undo: bool
    can_redo: bool
    streak: int  # days, once a daily challenge is over
    entry: Entry | None  # the viewer's place on this game's leaderboard, once it is over


def summary_of(table: Table, draft: str = "", hint: str = "") -> Summary:
    row, own, player = table.row, table.own_seats, table.player
    playing = row.status == "playing" and table.mover in own
    return Summary(
        id=row.slug,
        game=table.game,
        options=row.options,
        board=row.board,
        challenge=row.challenge,
        unranked=row.unranked,
        status=row.status,
        ply=row.ply,
        winner=row.winner,
        ending=row.ending,
        score=row.score,
        elapsed=row.elapsed,
        updated_at=row.updated_at,
        seats={
            seat.side: Occupant(identity_of(seat.player) if seat.player else None, seat.cpu, seat in own)
            for seat in row.seats
        },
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
        streak=streak(table.session, player.id, row.name, table.site.today())
        if over and player and row.challenge
        else 0,
        revision=row.revision,
        events=[step.event for step in steps if step.event is not None],
        fresh=fresh,
        new=row.revision == 0 and table.now - row.created_at < NEW,
        before_reply=table.game.view(table.setup, steps[0].state, Sight(row.revealed)) if thinking else None,
        can_undo=bool(player) and row.ply >= len(steps),
        can_redo=bool(player) and not over and row.ply < row.last_ply,
        entry=own_entry(table.session, player.id, row.name, row.board) if over and player and row.board else None,
    )
