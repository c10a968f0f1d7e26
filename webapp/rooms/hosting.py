"""Opening, setting up, closing and deleting a room."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import msgspec
import sqlalchemy
from sqlalchemy import ColumnElement, case, select, update

from webapp.errors import NoSuchRoom, Stale
from webapp.matches import queries
from webapp.players import names, receipts
from webapp.players.visitor import NOBODY, Visitor
from webapp.rooms import hosts, pausing, pupils, rounds, running
from webapp.rooms.room import IS_LIVE, OpenRoom, changing
from webapp.rooms.roster import Entry
from webapp.site import DAY, MINUTE, Site, new_slug
from webapp.store.database import Session, let_others_write
from webapp.store.models import Activity, Assignment, Contest, Host, Member, Player, Room, Round, SavedGame

LONGEST_TITLE = 40
IDLE_FOR = DAY
CLASS_IDLE_FOR = 120 * MINUTE
_MOST_ROUNDS_DELETED = 10  # in one transaction, each with up to 200 results


class Switches(msgspec.Struct, frozen=True):
    """A switch that is None stays as it is."""

    locked: bool | None = None
    generated_names_only: bool | None = None
    top_five_only: bool | None = None
    shared_tablets: bool | None = None
    kana: bool | None = None


@contextmanager
def changing_as_host(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenRoom]:
    with changing(site, visitor, slug) as room:
        room.require_host()
        room.row.active_at = room.now
        yield room


def create(site: Site, visitor: Visitor, title: str, roster: Sequence[Entry] = ()) -> str:
    """Opens a room, and returns its slug. With a roster it is a class, which stays closed until its first hour."""
    title = checked_title(title)
    with receipts.once(site, visitor) as session:
        now = site.now()
        row = Room(slug=new_slug(site.rng), title=title, created_at=now, opened_at=now, active_at=now)
        session.add(row)
        session.flush()
        room = OpenRoom(site, session, row, visitor)
        hosts.add(room)
        if roster:
            pupils.add(room, roster)
        else:
            row.code = _free_code(site, session)
        receipts.note(session, visitor, room=row.slug)
        return row.slug


def open_rooms_of(site: Site, visitor: Visitor, limit: int) -> Sequence[Room]:
    """Returns the open rooms that the visitor hosts, the last used first."""
    with site.database.read() as session:
        query = select(Room).join(Host).join(Player).where(Player.token == visitor.token, Room.code.is_not(None))
        return session.scalars(query.order_by(Room.active_at.desc()).limit(limit)).all()


def set_title(room: OpenRoom, title: str) -> None:
    room.row.title = checked_title(title)
    room.tell_everyone()


def set_switches(room: OpenRoom, switches: Switches) -> None:
    for name, value in msgspec.structs.asdict(switches).items():
        if value is not None:
            setattr(room.row, name, value)
    room.tell_everyone()


def close(site: Site, visitor: Visitor, slug: str) -> None:
    """Stops the room's code from working. The end of a class's hour also ends its round."""
    receipts.refuse_repeat(site, visitor)
    with changing_as_host(site, replace(visitor, request_id=None), slug) as room:
        if room.row.is_class and room.live_round:
            running.stop(room)
    running.finish(site, slug)
    with changing_as_host(site, visitor, slug) as room:
        room.require_no_round()
        shut(room)


def shut(room: OpenRoom) -> None:
    pausing.resume(room)
    room.row.code = room.row.host_link = None
    pupils.free_tablets(room)
    room.tell_everyone()


def reopen(room: OpenRoom) -> None:
    """Gives the room a new code, since another room may have had the old one meanwhile."""
    if not room.is_open:
        room.row.code, room.row.opened_at = _free_code(room.site, room.session), room.now
        roster = update(Member).filter_by(room_id=room.row.id, on_roster=True)
        room.session.execute(roster.values(activity=Activity.AWAY))  # so that the host is told as each one comes
        pupils.tell_pages(room, pupils.everyone(room))  # which follow the room only while it is open
    room.tell_everyone()


def delete(site: Site, visitor: Visitor, slug: str) -> None:
    """Deletes a room's matches, rounds and assignments, a few at a time, and then the room.

    A class's pupils must have been erased. The visitor is a host, or NOBODY, who is the site.
    """
    without_receipt = replace(visitor, request_id=None)  # which is written with the last step
    while True:
        with changing(site, without_receipt, slug) as room:
            if visitor is not NOBODY:
                room.require_host()
            its_contests = select(Round.contest_id).filter_by(room_id=room.row.id)
            had_matches = queries.delete_some(room.session, SavedGame.contest_id.in_(its_contests))
            if not (had_matches or _delete_rounds(room) or _delete_an_assignment(room)):
                break
        let_others_write()
    with changing(site, visitor, slug) as room:
        if pupils.everyone(room):
            raise Stale("Pupils were added to this class just now. Look at it again before you delete it.")
        everyone = room.all_members()
        _delete_with_contests(room.session, room.row)
        room.tell(*everyone)


def _delete_rounds(room: OpenRoom) -> bool:
    """Deletes the oldest few rounds, whose matches have gone, and tells whether there were any. The latest stays."""
    latest = rounds.last_number(room)
    earlier = select(Round.contest_id).where(Round.room_id == room.row.id, Round.number < latest)
    contest_ids = room.session.scalars(earlier.order_by(Round.number).limit(_MOST_ROUNDS_DELETED)).all()
    room.session.execute(sqlalchemy.delete(Contest).where(Contest.id.in_(contest_ids)))
    return bool(contest_ids)


def _delete_an_assignment(room: OpenRoom) -> bool:
    if assignment := room.session.scalar(select(Assignment).filter_by(room_id=room.row.id).limit(1)):
        room.session.delete(assignment)
    return assignment is not None


def _delete_with_contests(session: Session, room: Room) -> None:
    contest_ids = session.scalars(select(Round.contest_id).filter_by(room_id=room.id)).all()
    session.execute(sqlalchemy.delete(SavedGame).where(SavedGame.contest_id.in_(contest_ids)))
    session.execute(sqlalchemy.delete(Contest).where(Contest.id.in_(contest_ids)))
    session.execute(sqlalchemy.delete(Room).filter_by(id=room.id))


def close_idle(site: Site) -> None:
    with site.database.read() as session:
        slugs = session.scalars(select(Room.slug).where(_is_idle(site.now()))).all()
    for slug in slugs:
        with suppress(NoSuchRoom), changing(site, NOBODY, slug) as room:
            if room.session.scalar(select(_is_idle(room.now)).where(Room.id == room.row.id)):
                shut(room)


def _is_idle(now: int) -> ColumnElement[bool]:
    has_live_round = select(Round.id).where(Round.room_id == Room.id, IS_LIVE).exists()
    allowed = case((Room.is_class, CLASS_IDLE_FOR), else_=IDLE_FOR)
    return Room.code.is_not(None) & (Room.active_at + allowed < now) & ~has_live_round


def checked_title(typed: str) -> str:
    return names.checked_title(typed, LONGEST_TITLE) if typed.strip() else ""


def _free_code(site: Site, session: Session) -> str:
    while True:
        code = str(site.rng.randrange(100_000, 1_000_000))
        if not session.scalar(select(Room.id).filter_by(code=code)):
            return code
