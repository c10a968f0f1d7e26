"""Getting into a room by its code and a name."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import select

from webapp.errors import Forbidden, WhoIsThis, WrongCode
from webapp.games.refusals import Malformed
from webapp.players import barred_names, guests, names
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rooms import members, teams
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.site import Site
from webapp.store.models import Member, Room


class IsAClass(Forbidden):
    """The code is a class's, which takes no typed names."""


class Joiner(StrEnum):
    """The sender's answer to whether they are the browser's present player."""

    UNSAID = ""
    UNSURE = "ask"  # the form named the browser's present player, and got no answer
    SAME = "same"
    NEW = "new"


class Joined(NamedTuple):
    slug: str
    token: str  # of the player who joined
    has_typed_name: bool  # False if the room gave them a made-up name in its place


@contextmanager
def by_code(site: Site, visitor: Visitor, typed_code: str, *, change: bool = False) -> Iterator[OpenRoom]:
    """Opens the room that has the code. Every use of a code comes through here, so that every wrong one counts."""
    code = _read_code(typed_code)
    site.quota.check_guessing(visitor.token, visitor.address)
    with site.database.read() as session:
        slug = session.scalar(select(Room.slug).filter_by(code=code))
    if slug:
        with (changing if change else reading)(site, visitor, slug) as room:
            if room.row.code != code:
                raise _no_such_code()
            yield room
    else:
        site.quota.take("wrong codes", visitor.token, visitor.address)
        raise _no_such_code()


def takes_names(room: OpenRoom) -> bool:
    """A class lets in by name only its hosts, and those who were in the room before its roster."""
    return not room.row.is_class or room.is_host or bool(room.membership and not room.membership.on_roster)


def join(site: Site, visitor: Visitor, typed_code: str, typed_name: str, joiner: Joiner = Joiner.UNSAID) -> Joined:
    """With no name typed, a new member gets a made-up one, and an old member keeps theirs."""
    name = names.checked(typed_name) if typed_name.strip() else None
    with by_code(site, visitor, typed_code, change=True) as room:
        if joiner is Joiner.NEW:
            room = OpenRoom(site, room.session, room.row, guests.make_way_for_newcomer(site, room.session, visitor))
        if not takes_names(room):
            raise IsAClass("This is a class. Tap your name, or ask the teacher to add you.")
        if room.membership and not room.membership.has_left:
            room.require_member()
        _ask_if_in_doubt(room.membership, name, joiner)
        members.note_arrival(room, _take_seat(room, name))
        return Joined(room.row.slug, room.visitor.token, not (name and members.has_made_up_names(room)))


def _ask_if_in_doubt(seat: Member | None, name: str | None, joiner: Joiner) -> None:
    if joiner in (Joiner.SAME, Joiner.NEW) or (seat and _is_called(seat, name)):
        return
    if joiner is Joiner.UNSURE or (seat and name):
        raise WhoIsThis("Someone has played on this device before. Choose who you are.")


def _take_seat(room: OpenRoom, name: str | None) -> Member:
    name = None if members.has_made_up_names(room) else name
    seat = room.membership
    if not seat or seat.has_left:
        if room.row.locked and not room.is_host:
            raise Forbidden("The host has locked this room. Ask them to let you in.")
        members.require_space(room)
    if not seat:
        player = enrol(room.site, room.session, room.visitor)
        if name:
            barred_names.require_allowed(room.session, player.id, name)
        others = room.all_members()
        seat = members.new_seat(room, player, name, others)
        teams.add(room, [seat], others)
        return seat
    if seat.has_left:
        members.set_removed(room, seat, removed=False)
    if name and not _is_called(seat, name):
        members.rename_self(room, name)
    return seat


def _is_called(seat: Member, name: str | None) -> bool:
    return name is not None and names.key(name) == seat.name_key


def _read_code(typed: str) -> str:
    """A code may be typed in any width, with or without spaces and hyphens."""
    digits = re.sub(r"[\s\-ー−]", "", unicodedata.normalize("NFKC", typed[:40]))
    if not re.fullmatch("[0-9]{6}", digits):
        raise Malformed("A room's code has six digits.")
    return digits


def _no_such_code() -> WrongCode:
    return WrongCode("No open room has that code. Check it on the host's screen.")
