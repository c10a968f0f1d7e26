"""Rooms with their numbers, for lists and for the questions that come before a deletion."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, func, select

from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Host, Member, Player, Pupil, Room, Round


class Summary(NamedTuple):
    row: Room
    members: int
    pupils: int  # who have no account, and so are deleted with the room
    rounds: int
    hosts: int


def summary_of(session: Session, room: Room) -> Summary:
    return _summaries(session, Room.id == room.id)[0]


def hosted_by(session: Session, player: Player) -> list[Summary]:
    return _summaries(session, Room.id.in_(select(Host.room_id).filter_by(player_id=player.id)))


def hosted_only_by(session: Session, player: Player) -> list[Summary]:
    return [room for room in hosted_by(session, player) if room.hosts == 1]


def joined_by(session: Session, player: Player) -> list[Summary]:
    return _summaries(session, Room.id.in_(select(Member.room_id).filter_by(player_id=player.id, removed=False)))


def own_rooms(site: Site, visitor: Visitor) -> tuple[list[Summary], list[Summary]]:
    """Returns the rooms that the visitor hosts, and the classes and open rooms that they only play in."""
    with site.database.read() as session:
        if not (player := find_player(session, visitor.token)):
            return [], []
        hosted = hosted_by(session, player)
        joined = [room for room in joined_by(session, player) if room not in hosted]
    return hosted, [room for room in joined if room.row.code or room.row.is_class]


def _summaries(session: Session, which: ColumnElement[bool]) -> list[Summary]:
    """The room that was used last comes first."""
    query = select(
        Room,
        _count(Member.room_id == Room.id, ~Member.removed),
        _count(Member.room_id == Room.id, Pupil.member_id == Member.id),
        _count(Round.room_id == Room.id),
        _count(Host.room_id == Room.id),
    )
    rows = session.execute(query.where(which).order_by(Room.active_at.desc(), Room.id.desc()))
    return [Summary(*row) for row in rows]


def _count(*conditions: ColumnElement[bool]) -> ScalarSelect[Any]:
    return select(func.count()).where(*conditions).correlate(Room).scalar_subquery()
