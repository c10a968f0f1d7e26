"""A match between two people: taking the free seat, and the ways that one of them can end it."""

from webapp.errors import Forbidden, Stale
from webapp.games.refusals import Illegal
from webapp.matches import site_time
from webapp.matches.match import Ending, Match
from webapp.players.identity import enrol
from webapp.site import DAY
from webapp.store.models import Seat, Status

CLAIM_AFTER = 3 * DAY


def join(match: Match, revision: int | None) -> None:
    if match.row.status != Status.WAITING:
        raise Stale("Someone else has joined this game first. You can watch it.")
    if match.player:
        raise Forbidden("This seat is for your friend. Send them the link.")
    match.require_revision(revision)
    match.seat(enrol(match.site, match.session, match.visitor))


def resign(match: Match) -> None:
    seat = own_seat(match)
    require_under_way(match)
    match.end(match.opposite(seat).side, Ending.RESIGNATION)


def call_off(match: Match) -> None:
    own_seat(match)
    require_under_way(match)
    require_friendly(match)
    if match.clocks.started:
        raise Illegal("Both sides have moved, so the game can no longer be called off. You can resign or offer a draw.")
    match.end(None, Ending.CALLED_OFF)


def claim(match: Match) -> None:
    seat = own_seat(match)
    require_under_way(match)
    if not can_claim(match):
        raise Illegal(
            "You can claim the win once your opponent has not moved for three days, if the game has no clock. "
            "The three days start again if the site is off for more than a day."
        )
    match.end(seat.side, Ending.CLAIMED)


def can_claim(match: Match) -> bool:
    waiting_for_opponent = match.under_way and match.player is not None and not match.own_turn
    has_no_clock = match.row.online and match.mover.time_left is None
    return waiting_for_opponent and has_no_clock and _has_waited_long_enough(match)


def _has_waited_long_enough(match: Match) -> bool:
    """A long stop of the site starts the wait afresh, because the opponent could not have moved."""
    latest_start = match.now - CLAIM_AFTER
    return match.row.updated_at <= latest_start and site_time.back_at(match.session, match.now) <= latest_start


def require_friendly(match: Match) -> None:
    if not match.kind.is_friendly:
        raise Forbidden("This game counts in a round, so it must be played to its end.")


def own_seat(match: Match) -> Seat:
    match.require_player()
    if not match.row.online:
        raise Illegal("That is only for online games.")
    return match.own_seats[0]


def require_under_way(match: Match) -> None:
    if not match.under_way:
        raise Illegal("This game has not started, or is already over.")
