"""A game between two people: taking the free seat, moving on a clock, resigning, and watching."""

import logging
from contextlib import suppress

from webapp.errors import Forbidden, NotFound, Stale
from webapp.games.refusals import Illegal
from webapp.live.streams import Stream
from webapp.matches import clocks
from webapp.matches.match import Table
from webapp.matches.snapshots import Snapshot, snapshot_of
from webapp.matches.transactions import changing, reading, settle
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games
from webapp.store.database import Unavailable
from webapp.store.models import Player, Seat

SWEEP = 0.5  # seconds


def join(site: Site, visitor: str, slug: str, revision: int | None) -> Snapshot:
    with changing(site, slug, visitor) as table:
        if table.row.status != "waiting":
            raise Stale("The seat has been taken.")
        if table.player:
            raise Forbidden("This seat is for your friend. Send them the link.")
        table.require_revision(revision)
        seat_guest(table, enrol(site, table.session, Visitor(visitor)))
        return snapshot_of(table)


def seat_guest(table: Table, player: Player) -> None:
    row = table.row
    next(seat for seat in row.seats if not seat.player).player = player
    row.status, row.updated_at = "playing", table.now
    if not all(seat.player and seat.player.account_name for seat in row.seats):
        table.unrank("guest")
    clocks.start(row, table.mover, table.now)
    table.signal()


def play(table: Table, move: str) -> None:
    row, seat = table.row, table.mover
    clocks.stop(row, seat, table.now)
    clocks.add_increment(row, seat)
    # A move answers every offer, except the mover's own offer of a draw.
    row.offers = [o for o in row.offers if (o.kind, o.side, o.declined) == ("draw", seat.side, False)]
    table.play(move)
    clocks.start(row, table.mover, table.now)


def resign(site: Site, visitor: str, slug: str) -> Snapshot:
    with changing(site, slug, visitor) as table:
        seat = own_seat(table)
        if table.row.status != "playing":
            raise Illegal("The game is not under way.")
        table.end(table.opposite(seat).side, "resignation")
        return snapshot_of(table)


def own_seat(table: Table) -> Seat:
    table.require_player()
    if not table.online:
        raise Illegal("That is only for online games.")
    return table.own_seats[0]


def watch(site: Site, slug: str, since: int) -> Stream:
    """The game is read after the stream has opened, so that no change can fall between the two."""
    stream = site.events.open(slug, since)
    try:
        with reading(site, slug, visitor="") as table:
            if table.row.pulse is None:
                raise NotFound
            stream.tell(table.row.pulse)
    except BaseException:
        stream.close()
        raise
    return stream


def sweep(site: Site) -> None:
    """Ends the games whose clocks have run out while nobody was looking."""
    with site.database.read() as session:
        overdue = games.overdue(session, site.now())
    for slug in overdue:
        with suppress(NotFound):
            settle(site, slug)


def sweep_forever(site: Site) -> None:
    while not site.events.closed.wait(SWEEP):
        try:
            sweep(site)
        except Unavailable as error:
            logging.getLogger(__name__).debug("Clocks wait for the database: %s", error)
