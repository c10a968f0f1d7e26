"""Draws, takebacks and rematches. An offer leaves the revision alone, and an answer names the offer that it is to."""

from webapp.errors import Stale
from webapp.games.contract import DRAW, Opening
from webapp.games.refusals import Illegal
from webapp.matches import clocks, online
from webapp.matches.match import Table
from webapp.matches.snapshots import Snapshot, snapshot_of
from webapp.matches.starting import lay
from webapp.matches.transactions import changing
from webapp.site import Site
from webapp.store import games
from webapp.store.models import Offer, Seat

KINDS = ("takeback", "draw", "rematch")


def offer(site: Site, visitor: str, slug: str, revision: int | None, kind: str) -> Snapshot:
    with changing(site, slug, visitor) as table:
        seat, row = online.own_seat(table), table.row
        table.require_revision(revision)
        _check_possible(table, seat, kind)
        same = {each.side: each for each in row.offers if each.kind == kind}
        own, theirs = same.get(seat.side), same.get(table.opposite(seat).side)
        if theirs and not theirs.declined:
            if kind == "takeback":
                raise Illegal("Answer your opponent's request first.")
            _accept(table, theirs)  # both want the same
        elif own and own.declined:
            raise Illegal("That offer has been declined.")
        elif not own:
            row.offers.append(Offer(id=f"{site.rng.getrandbits(64):x}", kind=kind, side=seat.side, declined=False))
        table.signal()
        return snapshot_of(table)


def answer(site: Site, visitor: str, slug: str, offer_id: str, accept: bool) -> Snapshot:
    with changing(site, slug, visitor) as table:
        seat = online.own_seat(table)
        found = next((o for o in table.row.offers if o.id == offer_id and o.side != seat.side and not o.declined), None)
        if not found:
            raise Stale("That offer no longer stands.")
        if accept:
            _accept(table, found)
        else:
            found.declined = True
        table.signal()
        return snapshot_of(table)


def _check_possible(table: Table, seat: Seat, kind: str) -> None:
    if kind == "rematch":
        if table.row.status != "over" or table.row.rematch or not table.opposite(seat).player:
            raise Illegal("There can be no rematch now.")
    elif table.row.status != "playing":
        raise Illegal("The game is not under way.")
    elif kind == "takeback" and table.last_ply_of([seat]) is None:
        raise Illegal("There is no move to undo.")


def _accept(table: Table, offer: Offer) -> None:
    asker = next(seat for seat in table.row.seats if seat.side == offer.side)
    table.row.offers.clear()
    if offer.kind == "draw":
        table.end(DRAW, "agreement")
    elif offer.kind == "takeback":
        _take_back(table, asker)
    else:
        _rematch(table, asker)


def _take_back(table: Table, asker: Seat) -> None:
    row, ply = table.row, table.last_ply_of([asker])
    assert ply is not None, "any move since the request would have ended it"
    table.raise_revision()
    table.unrank("takeback")
    clocks.stop(row, table.mover, table.now)
    table.go_to(ply)
    games.drop_undone_moves(table.session, row)
    row.last_ply = ply
    clocks.start(row, table.mover, table.now)


def _rematch(table: Table, asker: Seat) -> None:
    host, guest = asker.player, table.opposite(asker).player
    if not (host and guest):
        raise Illegal("There can be no rematch now.")
    opening = Opening(table.setup, table.row.options, table.row.board, invited=asker.side)  # so the sides swap
    again = lay(table.site, table.session, host, table.game, opening)
    online.seat_guest(again, guest)
    again.row.parent_id, table.row.rematch = table.row.id, again.row.slug
