"""Who hosts a room: adding a host by a link, and removing one."""

import secrets
from collections.abc import Sequence

from sqlalchemy import delete, select

from webapp.errors import Forbidden
from webapp.games.refusals import Illegal
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor, new_token
from webapp.rooms import standings
from webapp.rooms.room import OpenRoom, changing
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Host, Player


def everyone(room: OpenRoom) -> Sequence[Player]:
    """The longest-standing host comes first."""
    query = select(Player).join(Host).where(Host.room_id == room.row.id)
    return room.session.scalars(query.order_by(Host.added_at, Player.id)).all()


def add(room: OpenRoom) -> None:
    """Makes the visitor a host."""
    if room.row.is_class:
        require_account(room.visitor)
    player = enrol(room.site, room.session, room.visitor)
    room.session.add(Host(room_id=room.row.id, player_id=player.id, added_at=room.now))


def require_account(visitor: Visitor) -> None:
    if not visitor.has_account:
        raise Forbidden("A class's teachers need accounts. Sign in or create an account first.")


def new_link(room: OpenRoom) -> None:
    """The new link takes the place of any that has not been used."""
    room.row.host_link = new_token()


def use_link(site: Site, visitor: Visitor, slug: str, secret: str) -> None:
    with changing(site, visitor, slug) as room:
        if room.is_host:
            return
        if not (room.row.host_link and secrets.compare_digest(room.row.host_link.encode(), secret.encode())):
            raise Forbidden("This link has been used already, or has run out. Make a new one on the host's page.")
        room.row.host_link = None
        add(room)
        room.tell_host()


def removable(room: OpenRoom) -> Sequence[Player]:
    """Any host but the last may leave, and the longest-standing one may remove the others."""
    hosts = everyone(room)
    if len(hosts) == 1:
        return []
    is_longest_standing = hosts[0].token == room.visitor.token
    return [host for host in hosts if is_longest_standing or host.token == room.visitor.token]


def remove(room: OpenRoom, player_slug: str) -> Player:
    host = next((each for each in everyone(room) if each.slug == player_slug), None)
    if not host:
        raise Illegal("That player is no longer in this room.")
    if host not in removable(room):
        raise Forbidden("Only the longest-standing host can remove another, and the last host cannot leave.")
    _drop(room, host)
    return host


def drop_those_without_accounts(room: OpenRoom) -> None:
    """Anyone at a guest's device can act as that guest, so a guest must not hold a class's cards."""
    for host in everyone(room):
        if not host.account_name:
            _drop(room, host)


def _drop(room: OpenRoom, host: Player) -> None:
    room.session.execute(delete(Host).filter_by(room_id=room.row.id, player_id=host.id))
    room.row.host_link = None  # which they may have seen
    seat = room.member_with_token(host.token)
    if seat and room.row.is_class and not seat.on_roster:
        seat.removed = True  # or they would go on seeing the pupils' names
        standings.rank_again(room, seat)
    room.tell_everyone()


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Makes the account a host of the guest's rooms, from the earlier date where both are."""
    for place in session.scalars(select(Host).filter_by(player_id=guest.id)).all():
        if own := session.get(Host, (place.room_id, account.id)):
            own.added_at = min(own.added_at, place.added_at)
        else:
            session.add(Host(room_id=place.room_id, player_id=account.id, added_at=place.added_at))
