"""Undo and redo move a match's cursor. The later moves stay until another is made in their place."""

from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.matches import moves, starting
from webapp.matches.kind import Action
from webapp.matches.match import Match


def undo(match: Match, revision: int | None, took: int | None = None) -> Match | None:
    """Takes back the player's last move, with a bot's reply. A finished game stays, and a copy goes on."""
    player = match.require_player()
    match.kind.check(Action.UNDO)
    match.require_revision(revision)
    ply = match.last_turn_of([seat for seat in match.row.seats if not seat.cpu])
    if ply is None:
        raise Illegal("There is no move to undo.")
    if match.over:
        return starting.copy(match, player, ply)
    moves.add_page_gap(match, took)
    take_back_to(match, ply)
    return None


def take_back_to(match: Match, ply: int) -> None:
    match.kind.check(Action.MOVE)
    match.raise_revision()
    if match.row.online:
        match.clocks.stop(match.mover, match.arrived_at)
    if not match.undo_is_free:
        match.unrank(Unranked.TAKEBACK if match.row.online else Unranked.UNDO)
    moves.go_to(match, ply)
    match.publish()
    if not match.kind.allows(Action.UNDO):
        match.history.drop_undone()  # since nobody could redo them


def redo(match: Match, revision: int | None, took: int | None = None) -> None:
    match.require_player()
    match.kind.check(Action.UNDO)
    match.require_revision(revision)
    if not can_redo(match):
        raise Illegal("There is no move to redo.")
    match.kind.check(Action.MOVE)
    ply = match.row.ply + 1
    while ply < match.row.last_ply and match.mover_at(ply).cpu:
        ply += 1
    moves.add_page_gap(match, took)
    match.raise_revision()
    moves.go_to(match, ply)
    match.publish()


def can_redo(match: Match) -> bool:
    return match.under_way and match.row.ply < match.row.last_ply
