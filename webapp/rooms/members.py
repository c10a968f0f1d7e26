"""A room's members: their names, and their coming and going."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import delete, select

from webapp.errors import Forbidden
from webapp.games.refusals import Illegal
from webapp.players import barred_names, names
from webapp.players.visitor import NOBODY
from webapp.rooms import standings, teams
from webapp.rooms.room import OpenRoom
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Activity, Member, Player, Pupil, Room

MOST_MEMBERS = 200
AWAY_AFTER = 12_000  # an open page is noted every few seconds


def shown_name(member: Member, room: Room, *, generated_only: bool = False) -> str:
    """The site's `generated_only` is about names that players choose, so it leaves a roster's names alone."""
    is_made_up = room.generated_names_only or (generated_only and not member.on_roster)
    return member.generated_name if is_made_up else member.name


def has_made_up_names(room: OpenRoom) -> bool:
    return room.row.generated_names_only or room.site.choices.current.generated_names_only


def is_present(member: Member, now: int) -> bool:
    return abs(now - member.seen_at) < AWAY_AFTER  # far in the future, it was noted by a wrong clock


def note_arrival(room: OpenRoom, member: Member) -> None:
    member.seen_at = member.returned_at = room.row.active_at = room.now
    member.activity = Activity.HERE
    room.tell_host()


def is_yet_to_come(member: Member, room: Room) -> bool:
    return member.on_roster and member.seen_at < room.opened_at


def find(room: OpenRoom, id: int | None) -> Member:
    member = room.session.get(Member, id) if id else None
    if not member or member.room_id != room.row.id:
        raise Illegal("That player is no longer in this room.")
    return member


def memberships(session: Session, player: Player) -> Sequence[Member]:
    return session.scalars(select(Member).filter_by(player_id=player.id)).all()


def new_seat(room: OpenRoom, player: Player, name: str | None, others: Collection[Member]) -> Member:
    generated = player.generated_name
    while any(generated in (each.generated_name, each.name) for each in others):
        generated = names.generated(room.site.rng)
    member = Member(
        room_id=room.row.id, player_id=player.id, generated_name=generated, joined_at=room.now, seen_at=0, returned_at=0
    )
    member.rank = 1 + sum(each.points > 0 for each in others if not each.removed)
    set_name(member, name or generated, name_keys(others))
    room.session.add(member)
    return member


def require_space(room: OpenRoom, newcomers: int = 1) -> None:
    if len(room.members()) + newcomers > MOST_MEMBERS:
        raise Illegal("This room is full. It holds %(limit)s players.", limit=MOST_MEMBERS)


def rename(room: OpenRoom, member: Member, typed: str, *, by_host: bool = True) -> None:
    others = [each for each in room.all_members() if each is not member]
    set_name(member, names.checked(typed), name_keys(others))
    member.named_by_host = by_host
    if member.points:
        room.tell_everyone()  # since the name may be among the results on their pages
    else:
        room.tell(member)


def why_name_is_fixed(room: OpenRoom, member: Member) -> Forbidden | None:
    if member.named_by_host or room.row.locked:
        return Forbidden("Only the host can change your name here.")
    return Forbidden("Everyone has a made-up name.") if has_made_up_names(room) else None


def rename_self(room: OpenRoom, typed: str) -> None:
    member = room.require_member()
    if refusal := why_name_is_fixed(room, member):
        raise refusal
    barred_names.require_allowed(room.session, member.player_id, names.checked(typed))
    rename(room, member, typed, by_host=False)


def set_name(member: Member, name: str, taken_keys: Collection[str]) -> None:
    member.name = numbered(name, taken_keys)
    member.name_key = names.key(member.name)


def name_keys(members: Collection[Member]) -> set[str]:
    return {member.name_key for member in members}


def numbered(name: str, taken_keys: Collection[str]) -> str:
    """A second たろう becomes たろう 2."""
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in candidates if names.key(each) not in taken_keys)


def without_number(name: str) -> str:
    """Returns the name that `numbered` may have been given."""
    return re.sub(r" [0-9]{1,3}$", "", name)


def set_removed(room: OpenRoom, member: Member, removed: bool) -> None:
    """A removed member's results are kept, and count again if they are let back."""
    pupil = room.session.get(Pupil, member.player_id)
    if removed and pupil and member.on_roster:
        raise Illegal("A pupil stays in the class until the teacher deletes them.")
    if member.removed and not removed:
        require_space(room)
        if not member.team:
            teams.add(room, [member], room.members())
    member.removed, member.has_left = removed, False
    standings.rank_again(room, member)


def leave(room: OpenRoom) -> None:
    """The code leads back to the same seat, so leaving during a round would be a way round its ban on help."""
    member = room.require_member()
    if room.live_round:
        raise Illegal("You can leave when the round has ended.")
    set_removed(room, member, removed=True)
    member.has_left = True


def merge_guest(site: Site, session: Session, guest: Player, account: Player) -> None:
    """Gives the account the guest's seats. Where both have one, the account keeps its own, and gains the results.

    The guest's rooms must be locked.
    """
    own_seats = {seat.room_id: seat for seat in memberships(session, account)}
    for seat in memberships(session, guest):
        if not (own := own_seats.get(seat.room_id)):
            seat.player_id = account.id
            continue
        room = _room_of(site, session, seat)
        if not seat.removed:
            standings.hand_over(room, seat, own, keep_better=False)
            if own.has_left:
                own.removed = own.has_left = False
            if seat.on_roster:
                _take_place_on_roster(own, seat)
        _delete(room, seat)


def delete_seats(site: Site, session: Session, player: Player) -> None:
    """Takes a player who is being deleted out of their rooms, which must be locked."""
    for seat in memberships(session, player):
        _delete(_room_of(site, session, seat), seat)


def _delete(room: OpenRoom, seat: Member) -> None:
    seat.removed = True
    standings.rank_again(room, seat)
    room.session.execute(delete(Member).filter_by(id=seat.id))


def _room_of(site: Site, session: Session, seat: Member) -> OpenRoom:
    return OpenRoom(site, session, session.get_one(Room, seat.room_id), NOBODY)


def _take_place_on_roster(own: Member, seat: Member) -> None:
    own.name, own.name_key, own.number, own.reading = seat.name, seat.name_key, seat.number, seat.reading
    own.on_roster = own.named_by_host = True
    own.removed = own.has_left = False
