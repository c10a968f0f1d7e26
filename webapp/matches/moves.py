"""Moving, undoing and redoing. Each returns the board as it was committed."""

from webapp.errors import Doubled, Forbidden
from webapp.games.records import check_limits
from webapp.games.refusals import Illegal
from webapp.matches import online
from webapp.matches.match import Table
from webapp.matches.snapshots import Snapshot, snapshot_of
from webapp.matches.starting import copy
from webapp.matches.transactions import changing
from webapp.site import Site


def move(site: Site, visitor: str, slug: str, revision: int | None, text: str) -> Snapshot:
    with changing(site, slug, visitor) as table:
        table.require_player()
        if revision == table.row.revision - 1 and table.played_last == text:
            raise Doubled("That move has already been played.")
        table.require_revision(revision)
        require_own_turn(table)
        check_limits(table.row.ply + 1, text)
        table.raise_revision()
        if table.online:
            online.play(table, text)
        else:
            table.play(text)
        table.let_cpu_reply()
        return snapshot_of(table)


def undo(site: Site, visitor: str, slug: str, revision: int | None) -> Snapshot:
    """Takes back the player's last move, with the CPU's reply. A finished game stays, and a copy goes on."""
    with changing(site, slug, visitor) as table:
        player = table.require_player()
        table.require_offline()
        table.require_revision(revision)
        if (ply := table.last_ply_of(seat for seat in table.row.seats if not seat.cpu)) is None:
            raise Illegal("There is no move to undo.")
        if table.row.status == "over":
            return snapshot_of(copy(table, player, ply))
        table.raise_revision()
        table.go_to(ply)
        if not table.game.ranked_after_undo:
            table.unrank("undo")
        return snapshot_of(table)


def redo(site: Site, visitor: str, slug: str, revision: int | None) -> Snapshot:
    with changing(site, slug, visitor) as table:
        table.require_player()
        table.require_offline()
        table.require_revision(revision)
        row = table.row
        if row.status == "over" or row.ply == row.last_ply:
            raise Illegal("There is no move to redo.")
        table.raise_revision()
        table.go_to(row.ply + 1)
        while table.mover.cpu and row.ply < row.last_ply:
            table.go_to(row.ply + 1)
        table.let_cpu_reply()
        return snapshot_of(table)


def require_own_turn(table: Table) -> None:
    if table.row.status == "over":
        raise Illegal("The game is over.")
    if table.row.status == "waiting" or table.mover not in table.own_seats:
        raise Forbidden("It is not your move.")
