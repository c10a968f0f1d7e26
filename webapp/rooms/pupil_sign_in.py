"""A pupil's three ways to sign in: two pictures, the host's approval, or a card."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import bindparam, delete, func, select

from webapp.errors import Busy, Forbidden, NoSuchPlayer, NoSuchRoom, Stale, WrongPassword
from webapp.games.refusals import Illegal
from webapp.players import receipts, sign_ins
from webapp.players.lookup import lock_players_by_id
from webapp.players.visitor import NOBODY, Visitor, digest
from webapp.rooms import joining, members, pupils
from webapp.rooms.room import OpenRoom, changing
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.models import EntryRequest, Member, Pupil, Room

MOST_WRONG_TRIES = 10
FORGIVEN_WITHIN = MINUTE
REQUEST_LASTS = 5 * MINUTE
_REQUEST_NUMBERS = range(10, 100)
_REQUESTS = (
    select(EntryRequest)
    .join(Pupil)
    .join(Member)
    .where(Member.room_id == bindparam("room_id"))
    .order_by(EntryRequest.asked_at)
)


def is_shut(pupil: Pupil) -> bool:
    return len(pupil.wrong_tries) >= MOST_WRONG_TRIES


def enter_by_pictures(site: Site, visitor: Visitor, code: str, member_id: int | None, pictures: str) -> tuple[str, str]:
    """Returns the class's slug and the new sign-in."""
    with joining.by_code(site, visitor, code, change=True) as room:
        pupil, browser = pupils.locked(room, member_id), digest("tries", visitor.browser)
        if is_shut(pupil):
            raise Forbidden("There were too many wrong tries. Ask your teacher.")
        if secrets.compare_digest(digest(*pictures.split()), digest(*pupil.pictures.split())):
            pupil.wrong_tries = [
                (tried_from, tried_at)
                for tried_from, tried_at in pupil.wrong_tries
                if tried_from != browser or room.now - tried_at > FORGIVEN_WITHIN
            ]
            return room.row.slug, _enter(room, pupil)
        pupil.wrong_tries = [*pupil.wrong_tries, (browser, room.now)]
        receipts.withdraw(room.session, visitor)
    # Raised after the commit, which keeps the wrong try.
    raise WrongPassword("Those are not your pictures. Try again.")


def _enter(room: OpenRoom, pupil: Pupil) -> str:
    room.session.execute(delete(EntryRequest).filter_by(browser=room.visitor.browser))
    members.note_arrival(room, pupil.member)
    return sign_ins.begin(room.site, room.session, room.visitor, pupil.player)


def ask_to_enter(site: Site, visitor: Visitor, code: str, member_id: int | None) -> None:
    """Gives the tablet a number that no other waiting tablet of the class shows."""
    with joining.by_code(site, visitor, code, change=True) as room:
        pupil = pupils.locked(room, member_id)
        earlier = room.session.get(EntryRequest, visitor.browser)
        if earlier and earlier.pupil is pupil and _is_waiting(earlier, room.now):
            return
        free = sorted(set(_REQUEST_NUMBERS) - {request.number for request in requests_to(room)})
        if not free:
            raise Busy("Too many tablets are waiting. Ask again in a few minutes.")
        number = site.rng.choice(free)
        room.session.merge(
            EntryRequest(browser=visitor.browser, pupil=pupil, number=number, asked_at=room.now, granted=False)
        )
        room.tell_host()


def requests_to(room: OpenRoom) -> Sequence[EntryRequest]:
    found = room.session.scalars(_REQUESTS, {"room_id": room.row.id})
    return [request for request in found if _is_waiting(request, room.now)]


def grant(room: OpenRoom, member_id: int, number: int | None) -> None:
    for request in requests_to(room):
        if (request.pupil.member_id, request.number) == (member_id, number):
            request.granted = True
            room.tell_waiting_tablets()
            return
    raise Stale("That tablet is no longer waiting.")


def own_request(site: Site, session: Session, visitor: Visitor) -> tuple[EntryRequest, Room] | None:
    request = session.get(EntryRequest, visitor.browser)
    if not (request and _is_waiting(request, site.now())):
        return None
    return request, session.get_one(Room, request.pupil.member.room_id)


def enter_by_approval(site: Site, visitor: Visitor, slug: str, member_id: int) -> str:
    """Returns the sign-in of a tablet whose request the host has granted."""
    with changing(site, visitor, slug) as room:
        pupil = pupils.locked(room, member_id)
        request = room.session.get(EntryRequest, visitor.browser)
        if not (request and request.granted and request.pupil is pupil):
            raise Illegal("That tablet is no longer waiting.")
        return _enter(room, pupil)


def drop_old_requests(site: Site) -> None:
    """Tells each tablet that has waited in vain, and its class's host, that the request has run out."""
    is_old = func.abs(EntryRequest.asked_at - site.now()) >= REQUEST_LASTS
    with site.database.read() as session:
        classes = select(Room.slug).join(Member).join(Pupil).join(EntryRequest).where(is_old)
        slugs = session.scalars(classes.distinct()).all()
    for slug in slugs:
        with suppress(NoSuchRoom), changing(site, NOBODY, slug) as room:
            its_pupils = select(Member.player_id).filter_by(room_id=room.row.id, on_roster=True)
            room.session.execute(delete(EntryRequest).where(is_old, EntryRequest.pupil_id.in_(its_pupils)))
            room.tell_waiting_tablets()


def _is_waiting(request: EntryRequest, now: int) -> bool:
    return abs(now - request.asked_at) < REQUEST_LASTS  # or one that a wrong clock noted could wait for years


def card_holder(session: Session, card: str) -> Pupil:
    query = select(Pupil).filter_by(card=card.lower()).execution_options(populate_existing=True)
    if not (card.isascii() and card.isprintable() and (pupil := session.scalar(query))):
        raise NoSuchPlayer("This card does not work any more. Ask your teacher for a new one.")
    return pupil


def enter_by_card(site: Site, visitor: Visitor, card: str, *, own_device: bool) -> str:
    """Returns the new sign-in. A card works whether or not its class is open."""
    with receipts.once(site, visitor) as session:
        lock_players_by_id(session, [card_holder(session, card).player_id])
        pupil = card_holder(session, card)  # again, since it may have been replaced during the wait for the lock
        return sign_ins.begin(site, session, visitor, pupil.player, own_device=own_device)
