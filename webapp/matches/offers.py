"""Draws, takebacks and rematches. An offer leaves the revision alone, and an answer names the offer that it is to."""

from webapp.errors import Stale
from webapp.games.contract import DRAW, Deal
from webapp.games.refusals import Illegal
from webapp.matches.match import Ending, Match, OfferKind
from webapp.matches.online import own_seat, require_friendly, require_under_way
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.matches.undoing import take_back_to
from webapp.store.models import Offer, Seat


def offer(match: Match, revision: int | None, kind: OfferKind) -> None:
    seat = own_seat(match)
    match.require_revision(revision)
    _check_possible(match, seat, kind)
    by_side = {each.side: each for each in match.row.offers if each.kind == kind}
    own, theirs = by_side.get(seat.side), by_side.get(match.opposite(seat).side)
    if theirs and not theirs.declined:
        if kind is OfferKind.TAKEBACK:
            raise Illegal("Answer your opponent's request first.")
        _accept(match, theirs)  # both want the same
    elif own and own.declined:
        raise declined(kind)
    elif not own:
        id = f"{match.site.rng.getrandbits(64):x}"
        match.row.offers.append(Offer(id=id, kind=kind, side=seat.side, declined=False))
    match.publish()


def declined(kind: str) -> Illegal:
    if kind == OfferKind.REMATCH:
        return Illegal("Your opponent does not want a rematch.")
    return Illegal("Your opponent has said no to that. You can ask again after the next move.")


def answer(match: Match, offer_id: str, *, accept: bool) -> None:
    standing = _standing(match, match.opposite(own_seat(match)).side, offer_id)
    if accept:
        _accept(match, standing)
    else:
        standing.declined = True
    match.publish()


def withdraw(match: Match, offer_id: str) -> None:
    """An offer that was declined stays, or it could be made again and again."""
    match.row.offers.remove(_standing(match, own_seat(match).side, offer_id))
    match.publish()


def _standing(match: Match, made_by: str, offer_id: str) -> Offer:
    for each in match.row.offers:
        if each.id == offer_id and each.side == made_by and not each.declined:
            return each
    raise Stale("That offer is no longer open.")


def can_rematch(match: Match) -> bool:
    both_are_there = all(seat.player for seat in match.row.seats)
    return match.over and match.kind.is_friendly and not match.row.rematch and both_are_there


def _check_possible(match: Match, seat: Seat, kind: OfferKind) -> None:
    if kind is OfferKind.REMATCH:
        _require_rematch_possible(match)
        return
    require_under_way(match)
    if kind is OfferKind.DRAW:
        return
    require_friendly(match)
    if match.last_turn_of([seat]) is None:
        raise Illegal("There is no move to undo.")


def _require_rematch_possible(match: Match) -> None:
    if not can_rematch(match):
        raise Illegal("There can be no rematch now. You can start a new game instead.")


def _accept(match: Match, offer: Offer) -> None:
    asker = next(seat for seat in match.row.seats if seat.side == offer.side)
    match.row.offers.clear()
    if offer.kind == OfferKind.DRAW:
        match.end(DRAW, Ending.AGREEMENT)
    elif offer.kind == OfferKind.TAKEBACK:
        ply = match.last_turn_of([asker])
        assert ply is not None, "any move since the request would have ended it"
        take_back_to(match, ply)
    else:
        _start_rematch(match, asker)


def _start_rematch(match: Match, asker: Seat) -> None:
    _require_rematch_possible(match)
    host, guest = asker.player, match.opposite(asker).player
    assert host and guest
    swapped = Opening(Deal(match.options, match.setup), match.seating, invited=asker.side)
    again = Starter.after(match, host).start(swapped)
    again.seat(guest)
    match.row.rematch = again.row.slug
