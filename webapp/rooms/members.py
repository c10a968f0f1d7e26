"""A room's members: their names, and their coming and going."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import bindparam, select, update

from webapp.errors import Forbidden
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.players import barred_names, names
from webapp.rooms.room import OpenRoom
from webapp.site import SLUG_LENGTH, Site
from webapp.store.database import Session
from webapp.store.models import Member, Player, Pupil, Room, RoundResult

MOST_MEMBERS = 200
AWAY_AFTER = 12_000  # an open page is noted every few seconds

_ID_IN_TOPIC = re.compile(rf"{topics.MEMBER}/\w{{{SLUG_LENGTH}}}([0-9]{{1,15}})")


def shown_name(member: Member, room: Room, *, generated_only: bool = False) -> str:
    """The site's `generated_only` is about names that players choose, so it leaves a roster's names alone."""
    is_made_up = room.generated_names_only or (generated_only and not member.on_roster)
    return member.generated_name if is_made_up else member.name


def has_made_up_names(room: OpenRoom) -> bool:
    return room.row.generated_names_only or room.site.choices.current.generated_names_only


def is_present(member: Member, now: int) -> bool:
    return abs(now - member.seen_at) < AWAY_AFTER  # far in the future, it was noted by a wrong clock


def with_open_pages(site: Site, session: Session) -> list[int]:
    """Returns the ids of the members whose pages this process has seen since the last call."""
    seen = site.presence.take(topics.MEMBER)
    if not (ids := [int(found[1]) for topic in seen if (found := _ID_IN_TOPIC.fullmatch(topic))]):
        return []
    # Anyone can open streams of made-up topics, even more of them than a statement can have parameters.
    query = select(Member.id, Room.slug).join(Room).where(Member.id.in_(bindparam("ids", ids, literal_execute=True)))
    return [id for id, room_slug in session.execute(query) if topics.of_member(room_slug, id) in seen]


def mark_seen(session: Session, member_ids: Collection[int], now: int) -> None:
    # A row that someone else holds is left for the next time, so this waits for nobody and cannot deadlock.
    free = select(Member.id).where(Member.id.in_(member_ids)).with_for_update(key_share=True, skip_locked=True)
    session.execute(update(Member).where(Member.id.in_(free)).values(seen_at=now))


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
    member.removed, member.has_left = removed, False
    room.tell(member)


def leave(room: OpenRoom) -> None:
    """The code leads back to the same seat, so leaving during a round would be a way round its ban on help."""
    member = room.require_member()
    if room.live_round:
        raise Illegal("You can leave when the round has ended.")
    set_removed(room, member, removed=True)
    member.has_left = True


def hand_over_results(session: Session, giver: Member, taker: Member, *, keep_better: bool) -> None:
    """In a round that both took part in, the taker keeps their own result, or else the better of the two."""
    for given in session.scalars(select(RoundResult).filter_by(member_id=giver.id)).all():
        own = session.get(RoundResult, (given.round_id, taker.id))
        if own and keep_better and (given.score, -given.tiebreak) > (own.score, -own.tiebreak):
            session.delete(own)
            session.flush()
        elif own:
            continue
        given.member_id = taker.id
    session.flush()


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Gives the account the guest's seats. Where both have one, the account keeps its own, and gains the results."""
    own_seats = {seat.room_id: seat for seat in memberships(session, account)}
    for seat in memberships(session, guest):
        if not (own := own_seats.get(seat.room_id)):
            seat.player_id = account.id
        elif not seat.removed:
            hand_over_results(session, seat, own, keep_better=False)
            if own.has_left:
                own.removed = own.has_left = False
            if seat.on_roster:
                _take_place_on_roster(own, seat)


def _take_place_on_roster(own: Member, seat: Member) -> None:
    own.name, own.name_key, own.number, own.reading = seat.name, seat.name_key, seat.number, seat.reading
    own.on_roster = own.named_by_host = True
    own.removed = own.has_left = False
