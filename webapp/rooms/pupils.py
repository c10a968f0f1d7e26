"""What a class's hosts do to its pupils. A pupil's own name stays in their seat, and their player has a made-up one."""

from collections.abc import Collection, Sequence
from itertools import cycle, islice

from sqlalchemy import delete, select, update

from webapp.games.refusals import Illegal, on_line
from webapp.live import topics
from webapp.players import faces, names, passwords
from webapp.players.identity import add_players
from webapp.players.lookup import lock_players_by_id
from webapp.players.visitor import tag_of
from webapp.rooms import hosts, members, standings, teams
from webapp.rooms.room import OpenRoom
from webapp.rooms.roster import Entry
from webapp.store.models import EntryRequest, Member, Pupil, SignIn

PICTURES = range(1, 13)


def everyone(room: OpenRoom) -> Sequence[Pupil]:
    """Returns the pupils who have no account, in the roster's order."""
    query = select(Pupil).join(Member).where(Member.room_id == room.row.id)
    return room.session.scalars(query.order_by(Member.id)).all()


def on_roster(room: OpenRoom, member_id: int) -> Member:
    member = members.find(room, member_id)
    if not member.on_roster:
        raise Illegal("That player is no longer in this room.")
    return member


def of_member(room: OpenRoom, member: Member) -> Pupil | None:
    """Returns None for an account, and for another class's pupil who has joined by name."""
    return room.session.scalar(select(Pupil).filter_by(member_id=member.id).execution_options(populate_existing=True))


def locked(room: OpenRoom, member_id: int | None) -> Pupil:
    """Locks the pupil's player first, so that they cannot be making an account at this moment."""
    member = members.find(room, member_id)
    lock_players_by_id(room.session, [member.player_id])
    if not (pupil := of_member(room, member)):
        raise Illegal("This player has no card or pictures. They sign in with their own account.")
    return pupil


def all_locked(room: OpenRoom) -> Sequence[Pupil]:
    lock_players_by_id(room.session, [pupil.player_id for pupil in everyone(room)])
    return everyone(room)


def names_for(entries: Sequence[Entry], roster: Collection[Member]) -> list[str]:
    """Returns the names that the entries would get. It refuses an entry that is on the roster already."""
    listed = {(member.number, member.name_key) for member in roster if member.number is not None}
    taken = members.name_keys(roster)
    given = []
    for entry in entries:
        if (entry.number, names.key(entry.name)) in listed:
            raise on_line(entry.line, Illegal("This pupil is in the class already. Give only the new pupils."))
        given.append(members.numbered(entry.name, taken))
        taken.add(names.key(given[-1]))
    return given


def preview(room: OpenRoom, entries: Sequence[Entry]) -> list[str]:
    hosts.require_account(room.visitor)
    members.require_space(room, len(entries))
    return names_for(entries, [member for member in room.all_members() if member.on_roster])


def add(room: OpenRoom, entries: Sequence[Entry]) -> None:
    """Makes a player for each entry, and so makes the room a class."""
    given_names = preview(room, entries)
    room.row.is_class = True
    hosts.drop_those_without_accounts(room)
    earlier = room.all_members()
    _number_namesakes(earlier, given_names)
    # Dealt in turn, so that a child who cannot read yet has no neighbour with the same face.
    next_faces = islice(cycle(faces.PICTURES), len(earlier), None)
    players = add_players(room.site, room.session, len(entries))
    seats = []
    for entry, name, player in zip(entries, given_names, players, strict=True):
        player.face = next(next_faces)
        member = members.new_seat(room, player, name, earlier)
        member.on_roster = member.named_by_host = True
        member.number, member.reading = entry.number, entry.reading
        pupil = Pupil(player=player, member=member)
        _draw_secrets(room, pupil)
        room.session.add(pupil)
        seats.append(member)
    teams.add(room, seats, earlier)
    room.tell_everyone()


def _number_namesakes(earlier: Collection[Member], new_names: Collection[str]) -> None:
    """The roster's はなこ gets the plain name, and a はなこ who was in the room before becomes はなこ 1."""
    wanted = set(map(names.key, new_names))
    for member in earlier:
        if member.name_key in wanted:
            taken = wanted | members.name_keys(earlier)
            first = f"{member.name} 1"
            members.set_name(member, member.name if names.key(first) in taken else first, taken)


def replace_cards(room: OpenRoom, pupils: Collection[Pupil]) -> None:
    """Draws new cards and new pictures, and signs the pupils out everywhere."""
    for pupil in pupils:
        _draw_secrets(room, pupil)
    _sign_out(room, pupils, own_devices_too=True)
    _forget_requests(room, pupils)


def _draw_secrets(room: OpenRoom, pupil: Pupil) -> None:
    pupil.card = passwords.generated(room.site.rng, groups=4)
    old_pictures = pupil.pictures
    while pupil.pictures == old_pictures:
        pupil.pictures = " ".join(map(str, room.site.rng.sample(PICTURES, 2)))
    pupil.wrong_tries = []


def shut_out(room: OpenRoom, pupils: Collection[Pupil]) -> list[str]:
    """Keeps pupils who are about to be erased from making accounts meanwhile, and returns their tokens."""
    for pupil in pupils:
        pupil.released = False
    replace_cards(room, pupils)
    return [pupil.player.token for pupil in pupils]


def give_results(room: OpenRoom, seat: Member, taker: Member) -> None:
    """Moves an earlier seat's results to someone on the roster, and takes that seat out of the class."""
    room.require_no_round()
    if seat.on_roster or not taker.on_roster:
        raise Illegal("Points can be given only from a player who is not on the roster to one who is.")
    standings.hand_over(room, seat, taker, keep_better=True)
    members.set_removed(room, seat, removed=True)


def free_tablets(room: OpenRoom) -> None:
    pupils = all_locked(room)
    if room.row.shared_tablets:
        _sign_out(room, pupils, own_devices_too=False)
    _forget_requests(room, pupils)


def _sign_out(room: OpenRoom, pupils: Collection[Pupil], *, own_devices_too: bool) -> None:
    if not pupils:
        return
    live = update(SignIn).where(SignIn.player_id.in_(pupil.player_id for pupil in pupils), ~SignIn.ended)
    room.session.execute((live if own_devices_too else live.where(~SignIn.own_device)).values(ended=True))
    tell_pages(room, pupils)  # which leave when they find that their pupil has gone


def tell_pages(room: OpenRoom, pupils: Collection[Pupil]) -> None:
    """Raises the topic that each of a pupil's pages follows, wherever on the site it is."""
    topics.publish(room.session, [topics.of_player(tag_of(pupil.player.token)) for pupil in pupils], room.now)


def _forget_requests(room: OpenRoom, pupils: Collection[Pupil]) -> None:
    room.session.execute(delete(EntryRequest).where(EntryRequest.pupil_id.in_(pupil.player_id for pupil in pupils)))
    room.tell_waiting_tablets()
