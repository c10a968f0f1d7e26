"""What a player may ask of a match: to move, to undo and to redo."""

from webapp.errors import Forbidden
from webapp.games.records import check_limits
from webapp.games.refusals import Illegal
from webapp.matches import starting
from webapp.matches.match import Match


def move(match: Match, revision: int | None, text: str, *, scripted: bool = True, took: int | None = None) -> None:
    """A page without a script has no gravity. One with a script may say how many milliseconds the move `took`."""
    match.require_player()
    match.require_revision(revision)
    require_own_turn(match)
    check_limits(match.row.ply + 1, text)
    if not scripted:
        stop_gravity(match)
    if took is not None and has_gravity(match):
        match.replace_gap(took)  # only the page knows how long the game was paused
    else:
        match.add_page_gap(took)
    match.play(text)


def stop_gravity(match: Match) -> None:
    match.require_player()
    if has_gravity(match):
        match.stop_gravity(match.game.without_gravity(match.options))


def has_gravity(match: Match) -> bool:
    if not (match.under_way and match.game.is_real_time):
        return False
    options = match.options
    return bool(match.game.without_gravity(options) != options)


def undo(match: Match, revision: int | None, took: int | None = None) -> Match | None:
    """Takes back the player's last move, with a bot's reply. A finished game stays, and a copy goes on."""
    player = match.require_player()
    match.require_allowed(match.policy.undo)
    match.require_revision(revision)
    ply = match.last_turn_of([seat for seat in match.row.seats if not seat.cpu])
    if ply is None:
        raise Illegal("There is no move to undo.")
    if match.over:
        return starting.copy(match, player, ply)
    match.add_page_gap(took)
    match.take_back_to(ply)
    return None


def redo(match: Match, revision: int | None, took: int | None = None) -> None:
    match.require_player()
    match.require_allowed(match.policy.undo)
    match.require_revision(revision)
    if not can_redo(match):
        raise Illegal("There is no move to redo.")
    ply = match.row.ply + 1
    while ply < match.row.last_ply and match.mover_at(ply).cpu:
        ply += 1
    match.add_page_gap(took)
    match.redo_to(ply)


def can_redo(match: Match) -> bool:
    return match.under_way and match.row.ply < match.row.last_ply


def require_own_turn(match: Match) -> None:
    if match.over:
        raise Illegal("The game is over.")
    if not match.own_turn:
        raise Forbidden("It is not your move. Wait for your opponent.")
