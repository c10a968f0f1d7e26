"""A browser's list of guests, among whom anyone at the device may switch.

The list is kept in the database and not in the cookie, so no late or lost reply can drop a guest from it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, update

from webapp.errors import Forbidden, Stale
from webapp.games.refusals import Illegal
from webapp.players import faces, identity, names, receipts, sign_ins
from webapp.players.faces import Face
from webapp.players.visitor import Visitor, new_token, tag_of
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player

MOST_GUESTS = 30


def faces_of_guests(site: Site, visitor: Visitor) -> list[Face]:
    with site.database.read() as session:
        return [faces.face_of(site, session, guest) for guest in _on_list(session, visitor)]


def switch(site: Site, visitor: Visitor, tag: str) -> str:
    """Changes to the guest with that tag, and returns their token."""
    with receipts.once(site, visitor) as session:
        guest = next((each for each in _on_list(session, visitor) if tag_of(each.token) == tag), None)
        if not guest:
            raise Forbidden("That player is not on this device. Choose another.")
        _step_aside(site, session, visitor)
        receipts.note(session, visitor, guest=guest.token)
        return guest.token


def add(site: Site, visitor: Visitor, typed_name: str, face: str | None) -> str:
    """Changes to a new guest, and returns their token."""
    name = names.checked(typed_name) if typed_name.strip() else None
    with receipts.once(site, visitor) as session:
        newcomer = make_way_for_newcomer(site, session, visitor)
        if name or face:
            guest = identity.enrol(site, session, newcomer)
            guest.face = face
            if name:
                identity.take_name(session, guest, name, account=False)
        return newcomer.token


def make_way_for_newcomer(site: Site, session: Session, visitor: Visitor) -> Visitor:
    """Returns the same request as a new guest's. The caller puts that guest in the cookie."""
    _require_space(session, visitor)
    _step_aside(site, session, visitor)
    token = new_token()
    receipts.note(session, visitor, guest=token)
    return replace(visitor, token=token, guest=token, sign_in=None, is_pupil=False)


def sign_out(site: Site, visitor: Visitor) -> None:
    """A repeat goes through, because the first reply's cookie may have been lost."""
    with suppress(Stale), receipts.once(site, visitor) as session:
        if not visitor.signed_in:
            _require_space(session, visitor)
        _step_aside(site, session, visitor)


def _on_list(session: Session, visitor: Visitor) -> Sequence[Player]:
    is_here = (Player.browser == visitor.browser) | (Player.token == visitor.guest)
    return session.scalars(select(Player).where(is_here).order_by(Player.id)).all()


def _require_space(session: Session, visitor: Visitor) -> None:
    if len(_on_list(session, visitor)) >= MOST_GUESTS:
        raise Illegal(
            "This device already has %(limit)s players. To make room, choose one of them, open their profile, and "
            "create an account for them or delete them.",
            limit=MOST_GUESTS,
        )


def _step_aside(site: Site, session: Session, visitor: Visitor) -> None:
    # A guest from before release 0.4 is known only to the cookie, which is about to change.
    session.execute(update(Player).filter_by(token=visitor.guest, browser=None).values(browser=visitor.browser))
    if visitor.sign_in:
        sign_ins.end(site, session, visitor.sign_in)
