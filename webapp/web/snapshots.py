"""A match as one viewer may see it. Templates get these, never rows or states."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from webapp.coaching import hints, spoilers
from webapp.contests import daily
from webapp.errors import Forbidden
from webapp.games.contract import AnyGame, Hint, Sight
from webapp.live import topics
from webapp.matches import access, archive, moves, offers, online
from webapp.matches.history import AnyStep
from webapp.matches.match import Match
from webapp.players.identity import Identity, identity_of
from webapp.rankings.eligibility import is_ranked
from webapp.rankings.leaderboards import Entry, own_entry
from webapp.store import topics as topic_store
from webapp.store.models import Seat
from webapp.web import costs
from webapp.web.costs import Cost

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
    playing: bool  # the viewer makes the next move
    view: Any


@dataclass(frozen=True)
class Card(Summary):
    """One of the player's games in a list."""

    delete_cost: Cost | None  # None if it cannot be deleted


@dataclass(frozen=True)
class Snapshot(Summary):
    revision: int
    topic: str
    pulse: int | None
    events: list[Any]  # of the last turn: the last move, and before it the one that the CPU answered
    fresh: bool
    new: bool
    hint: Hint | None
    before_reply: Any  # the view to show while the CPU seems to think
    can_undo: bool
    can_redo: bool
    can_claim: bool
    can_rematch: bool
    clocks_started: bool
    first_move_within: int | None
    undo_cost: Cost | None
    hint_cost: Cost | None
    restart_cost: Cost | None
    resign_cost: Cost | None
    gravity_cost: Cost | None  # if the field is hidden while nothing falls
    restart_changes_nothing: bool
    offers: Mapping[str, Proposal]  # by kind; only players see them
    rematch: str | None
    streak: int  # days, once a daily challenge is over
    entry: Entry | None  # the viewer's place on this game's leaderboard, once it is over


@dataclass(frozen=True)
class Still:
    """One ply of a game, for the replay viewer."""

    summary: Summary
    ply: int
    last_ply: int
    view: Any
    event: Any


def _occupant(match: Match, seat: Seat) -> Occupant:
    running = seat is match.mover and match.clocks.started and match.row.deadline is not None
    return Occupant(
        identity=identity_of(seat.player) if seat.player else None,
        cpu=seat.cpu,
        own=seat in match.own_seats,
        time_left=match.clocks.left(match.now) if running else seat.time_left,
        running=running,
        rating=seat.rating,
        rating_change=seat.rating_change,
    )


def _proposals(match: Match) -> dict[str, Proposal]:
    if not (match.row.online and match.player):
        return {}
    side = match.own_seats[0].side
    found = sorted(match.row.offers, key=lambda offer: not offer.declined)
    return {o.kind: Proposal(o.id, o.side == side, o.declined) for o in found if o.side == side or not o.declined}


def summary_of(match: Match, sight: Sight | None = None) -> Summary:
    row, player = match.row, match.player
    sight = sight or Sight(row.revealed, concealed=spoilers.conceals_board(match))
    return Summary(
        id=row.slug,
        game=match.game,
        options=row.options,
        board=row.leaderboard,
        challenge=date.fromisoformat(row.contest.label) if row.contest else None,
        ranked=is_ranked(match),
        unranked=row.unranked,
        status=row.status,
        ply=row.ply,
        winner=row.winner,
        ending=row.ending,
        score=row.score,
        elapsed=row.elapsed,
        updated_at=row.updated_at,
        seats={seat.side: _occupant(match, seat) for seat in row.seats},
        online=row.online,
        me=identity_of(player) if player else None,
        playing=match.own_turn,
        view=match.game.view(match.setup, match.step.state, sight),
    )


def card_of(match: Match) -> Card:
    delete_cost = None
    with suppress(Forbidden):
        archive.check_deletable(match)
        delete_cost = costs.of_deleting(match)
    return Card(**vars(summary_of(match)), delete_cost=delete_cost)


def snapshot_of(match: Match, draft: str = "") -> Snapshot:
    access.check_board(match)
    row, player = match.row, match.player
    concealed = spoilers.conceals_board(match)
    hint = hints.shown_hint(match)
    sight = Sight(row.revealed, match.own_turn, draft, hint.move if hint else "", concealed and not player)
    steps = [] if sight.concealed else _last_turn(match)
    fresh = bool(steps) and 0 < row.ply == row.last_ply and match.now - match.history.played_at < FRESH
    finished = player if match.over else None
    restart_cost = costs.of_restart(match)
    topic = topics.of_game(row.slug)
    return Snapshot(
        **vars(summary_of(match, sight)),
        revision=row.revision,
        topic=topic,
        pulse=topic_store.pulse_of(match.session, topic) if row.online else None,
        events=[step.event for step in steps if step.event is not None],
        fresh=fresh,
        new=row.revision == 0 and match.now - row.created_at < NEW,
        hint=hint,
        before_reply=match.game.view(match.setup, steps[0].state, Sight(row.revealed)) if fresh and steps[1:] else None,
        can_undo=bool(player) and match.last_turn_of(match.own_seats) is not None,
        can_redo=bool(player) and moves.can_redo(match),
        can_claim=online.can_claim(match),
        can_rematch=offers.can_rematch(match),
        clocks_started=match.clocks.started,
        first_move_within=None if match.clocks.started else match.clocks.left(match.now),
        undo_cost=costs.of_undo(match),
        hint_cost=costs.of_hint(match) if match.game.coached else None,
        restart_cost=restart_cost,
        resign_cost=costs.of_resigning(match) if row.online else None,
        gravity_cost=costs.of_stopping_gravity(match) if concealed else None,
        restart_changes_nothing=bool(row.contest_id) and match.under_way and row.last_ply == 0,
        offers=_proposals(match),
        rematch=row.rematch,
        streak=daily.streak(match.site, match.session, finished, row.game_name) if finished and row.contest else 0,
        entry=own_entry(match.session, finished, row.game_name, row.leaderboard)
        if finished and row.leaderboard
        else None,
    )


def _last_turn(match: Match) -> list[AnyStep]:
    """The current step, and before it the one that it answered, if the CPU made it."""
    ply = match.row.ply
    if ply and any(seat.cpu for seat in match.row.seats) and match.mover_at(ply - 1).cpu:
        return [match.history.at(ply - 1), match.step]
    return [match.step]


def still_of(match: Match, step: AnyStep, ply: int, last_ply: int, hint: str = "") -> Still:
    sight = Sight(revealed=match.row.revealed or match.over, hint=hint)
    return Still(summary_of(match), ply, last_ply, match.game.view(match.setup, step.state, sight), step.event)
