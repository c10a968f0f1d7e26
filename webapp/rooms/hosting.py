"""Opening, setting up, closing and deleting a room."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import msgspec

from webapp.errors import Forbidden
from webapp.live import topics
from webapp.players import names, receipts
from webapp.players.identity import enrol
from webapp.players.visitor import NOBODY, Visitor, new_token
from webapp.rooms.room import OpenRoom, changing
from webapp.site import DAY, Site, new_slug
from webapp.store import games, players, rooms
from webapp.store import topics as topic_store
from webapp.store.database import Session, let_others_write
from webapp.store.models import Player, Room

LONGEST_TITLE = 40
IDLE_FOR = DAY


class Switches(msgspec.Struct, frozen=True):
    """One that is None stays as it is."""

    locked: bool | None = None
    generated_names_only: bool | None = None
    top_five_only: bool | None = None


@contextmanager
def changing_as_host(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenRoom]:
    with changing(site, visitor, slug) as room:
        room.require_host()
        room.row.active_at = room.now
        yield room


def create(site: Site, visitor: Visitor, title: str) -> str:
    """The new room's slug. Its host is not a member unless they join."""
    title = _checked_title(title)
    with receipts.once(site, visitor) as session:
        host = enrol(site, session, visitor)
        now = site.now()
        room = Room(slug=new_slug(site.rng), code=_free_code(site, session), title=title, created_at=now, active_at=now)
        session.add(room)
        session.flush()
        rooms.add_host(session, room.id, host)
        receipts.note(session, visitor, room=room.slug)
        return room.slug


def open_rooms_of(site: Site, visitor: Visitor, limit: int) -> Sequence[Room]:
    """Those that the visitor hosts."""
    with site.database.read() as session:
        host = players.find(session, visitor.token)
        return rooms.open_and_hosted_by(session, host, limit) if host else ()


def set_title(room: OpenRoom, title: str) -> None:
    room.row.title = _checked_title(title)
    room.tell_everyone()


def set_switches(room: OpenRoom, switches: Switches) -> None:
    for name, value in msgspec.structs.asdict(switches).items():
        if value is not None:
            setattr(room.row, name, value)
    room.tell_everyone()


def close(room: OpenRoom) -> None:
    """Its code stops working. Its members and results stay."""
    room.require_no_round()
    room.row.code = room.row.host_link = None
    room.tell_everyone()


def reopen(room: OpenRoom) -> None:
    """With a new code, since another room may have had the old one meanwhile."""
    room.row.code = room.row.code or _free_code(room.site, room.session)
    room.tell_everyone()


def delete(site: Site, visitor: Visitor, slug: str) -> None:
    """With its rounds, and first their matches, a few at a time. For its host, or for NOBODY, who is the site."""
    without_receipt = replace(visitor, request_id=None)  # which is written with the last step
    while True:
        with changing(site, without_receipt, slug) as room:
            if visitor is not NOBODY:
                room.require_host()
            if not games.delete_some_in_room(room.session, room.row.id):
                break
        let_others_write()
    with changing(site, visitor, slug) as room:
        everyone = room.members()
        rooms.delete_with_contests(room.session, room.row)
        room.tell(*everyone)


def new_host_link(room: OpenRoom) -> str:
    """Its secret. It takes the place of any that has not been used."""
    room.row.host_link = new_token()
    return room.row.host_link


def use_host_link(site: Site, visitor: Visitor, slug: str, secret: str) -> None:
    with changing(site, visitor, slug) as room:
        if room.is_host:
            return
        if not (room.row.host_link and secrets.compare_digest(room.row.host_link.encode(), secret.encode())):
            raise Forbidden("This link has been used already. Make a new one on the host's page.")
        room.row.host_link = None
        rooms.add_host(room.session, room.row.id, enrol(site, room.session, visitor))
        room.tell_host()


def close_idle(site: Site) -> None:
    with site.database.write() as session:
        if closed := rooms.close_idle(session, since=site.now() - IDLE_FOR):
            topic_store.publish(session, [topics.of_room(slug) for slug in closed], site.now())


def bring(session: Session, guest: Player, account: Player) -> None:
    """The guest's rooms become the account's. Where both are members, the account keeps its own place.

    That place gains the guest's results in the rounds that the account took no part in.
    """
    for room_id in rooms.hosted_ids(session, guest):
        rooms.add_host(session, room_id, account)
    already_in = {member.room_id: member for member in rooms.memberships(session, account)}
    for member in rooms.memberships(session, guest):
        if member.room_id not in already_in:
            member.player_id = account.id
        elif not member.removed:
            rooms.hand_over_results(session, member, already_in[member.room_id])


def _checked_title(typed: str) -> str:
    return names.checked_title(typed, LONGEST_TITLE) if typed.strip() else ""


def _free_code(site: Site, session: Session) -> str:
    while rooms.slug_with_code(session, code := str(site.rng.randrange(100_000, 1_000_000))):
        pass
    return code
