"""Joining a room, and what its host may do to a member."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from webapp.errors import Forbidden, WrongCode
from webapp.games.refusals import Illegal, Malformed
from webapp.players import names
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rooms.room import OpenRoom, changing
from webapp.site import Site
from webapp.store import rooms
from webapp.store.models import Member, Room

MOST_MEMBERS = 200
AWAY_AFTER = 12_000  # a page that is open says so every few seconds


def join(site: Site, visitor: Visitor, typed_code: str, typed_name: str) -> str:
    """The room's slug. With no name typed, the member gets a generated one. Joining again changes nothing."""
    code = _read_code(typed_code)
    name = names.checked(typed_name) if typed_name.strip() else None
    with site.database.read() as session:
        slug = rooms.slug_with_code(session, code)
    if not slug:
        raise _no_such_code()
    with changing(site, visitor, slug) as room:
        if room.row.code != code:
            raise _no_such_code()
        member = room.require_member() if room.membership else _add(room, name)
        member.seen_at = member.returned_at = room.row.active_at = room.now
        room.tell_host()
    return slug


def shown_name(member: Member, room: Room, *, generated_only: bool = False) -> str:
    return member.generated_name if generated_only or room.generated_names_only else member.name


def is_present(member: Member, now: int) -> bool:
    return now - member.seen_at < AWAY_AFTER


def find(room: OpenRoom, id: int | None) -> Member:
    member = room.session.get(Member, id) if id else None
    if not member or member.room_id != room.row.id:
        raise Illegal("That player is no longer in this room.")
    return member


def rename(room: OpenRoom, member: Member, typed: str) -> None:
    others = [each for each in rooms.members(room.session, room.row.id) if each is not member]
    _set_name(member, names.checked(typed), others)
    room.tell(member)


def set_removed(room: OpenRoom, member: Member, removed: bool) -> None:
    """Their results are kept, and count again if they are let back."""
    if member.removed and not removed:
        _require_space(room)
    member.removed = removed
    room.tell(member)


def _add(room: OpenRoom, name: str | None) -> Member:
    if room.row.locked and not room.is_host:
        raise Forbidden("The host has locked this room. Ask them to let you in.")
    _require_space(room)
    others = rooms.members(room.session, room.row.id)
    generated = names.generated(room.site.rng)
    while any(generated in (each.generated_name, each.name) for each in others):
        generated = names.generated(room.site.rng)
    player = enrol(room.site, room.session, room.visitor)
    member = Member(room_id=room.row.id, player_id=player.id, generated_name=generated, joined_at=room.now)
    member.seen_at = member.returned_at = room.now
    _set_name(member, generated if name is None or room.row.generated_names_only else name, others)
    room.session.add(member)
    return member


def _set_name(member: Member, name: str, others: Collection[Member]) -> None:
    """A second たろう gets in as たろう 2."""
    taken = {other.name_key for other in others}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    member.name = next(each for each in numbered if names.key(each) not in taken)
    member.name_key = names.key(member.name)


def _require_space(room: OpenRoom) -> None:
    if len(room.members()) >= MOST_MEMBERS:
        raise Illegal("This room is full. It holds %(limit)s players.", limit=MOST_MEMBERS)


def _read_code(typed: str) -> str:
    """In any width, with or without spaces and hyphens."""
    digits = re.sub(r"[\s\-ー−]", "", unicodedata.normalize("NFKC", typed[:40]))
    if not re.fullmatch("[0-9]{6}", digits):
        raise Malformed("A room's code has six digits.")
    return digits


def _no_such_code() -> WrongCode:
    return WrongCode("No open room has that code. Check it on the host's screen.")
