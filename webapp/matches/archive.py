"""Listing, exporting and deleting matches."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import select

from webapp.games import records
from webapp.games.contract import AnyGame
from webapp.matches import queries
from webapp.matches.kind import Action
from webapp.matches.match import Ending, Match
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.models import SavedGame, Seek, Status

T = TypeVar("T")

_LOOKED_AT = 500  # of a player's latest matches

# A match that was called off has no result, and so is written as one that has not ended.
_REASONS: dict[str | None, records.Reason] = {
    Ending.RESIGNATION: "resignation",
    Ending.TIME: "time",
    Ending.CLAIMED: "time",
    Ending.NO_SHOW: "time",
    Ending.BELL: "time",
    Ending.DECIDED: "time",
    Ending.AGREEMENT: "agreement",
    Ending.STOPPED: "agreement",
}


def export(match: Match) -> records.Record:
    match.kind.check(Action.REPLAY)
    return record_up_to(match, match.row.ply)


def record_up_to(match: Match, ply: int) -> records.Record:
    row = match.row
    steps = match.history.between(0, ply)
    setup = match.game.write_setup(match.setup, [step.state for step in steps])
    ending = records.Ending(_REASONS[row.ending], row.winner) if row.ending in _REASONS else None
    return records.Record(records.FORMAT, row.game_name, setup, [step.move for step in steps[1:]], ending)


def own_matches(site: Site, visitor: Visitor, show: Callable[[Match], T], **which: Any) -> list[T]:
    """Shows the visitor's matches, but no ended search for an opponent. `which` is as for `queries.of_player`."""
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        seeks_since = site.now() - Seek.LAPSES_AFTER
        rows = queries.of_player(session, player.id, seeks_since=seeks_since, **which) if player else ()
        return [show(Match(site, session, row, visitor)) for row in rows if row.game_name in site.games]


def count_own_matches(site: Site, visitor: Visitor) -> int:
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return queries.count_of_player(session, player.id) if player else 0


def begun_by_leaderboard(site: Site, visitor: Visitor, game: AnyGame) -> dict[str, str]:
    """Returns the slug for each level that the player is in the middle of.

    Only the last match of a level counts, since an earlier one was left for a restart.
    """
    query = select(SavedGame.slug, SavedGame.leaderboard, SavedGame.status, SavedGame.last_ply)
    query = query.filter_by(game_name=game.name, copy_of=None).order_by(*queries.LATEST_FIRST).limit(_LOOKED_AT)
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        recent = session.execute(query.where(queries.played_by(player.id))).all() if player else []
    latest = {each.leaderboard: each for each in reversed(recent)}
    return {
        leaderboard: each.slug
        for leaderboard, each in latest.items()
        if leaderboard and each.status == Status.PLAYING and each.last_ply
    }


def delete(match: Match) -> None:
    match.require_player()
    match.kind.check(Action.DELETE)
    leave(match)


def discard(match: Match) -> None:
    """Deletes a match in which nothing has happened."""
    match.publish()
    match.session.delete(match.row)


def leave(match: Match) -> None:
    """Takes the visitor out of a match, which is deleted unless someone else played in it."""
    player = match.require_player()
    match.publish()
    for seat in match.own_seats:
        seat.player = None
    match.row.offers.clear()
    if not any(seat.player for seat in match.row.seats):
        match.session.delete(match.row)
    match.session.flush()
    match.kind.after_leaving(player)
