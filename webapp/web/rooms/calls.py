"""What a page with no lobby or bar shows of the visitor's open rooms: the call to a round, and a pause."""

from contextlib import suppress
from dataclasses import dataclass

from webapp.contests import race
from webapp.errors import NotFound
from webapp.live import topics
from webapp.matches import transactions
from webapp.rooms import lookup, rounds
from webapp.rooms.room import OpenRoom
from webapp.store.models import Member, Phase, Status
from webapp.teaching import tries
from webapp.web.context import site, wants_partial
from webapp.web.rooms import words
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class RoomCall:
    room_id: str
    topic: str
    version: int
    is_paused: bool
    covers_page: bool  # otherwise a pause is only announced
    round_title: str | None  # while the round has something for the member to do
    leads_away: bool  # the page goes to the round by itself
    can_be_paired: bool  # which a page without JavaScript would never hear of


def room_calls(shown: str | None, within: str | None) -> list[RoomCall]:
    """`shown` is the slug of the match whose board the page shows, and `within` that of the room whose page it is."""
    with site().database.read() as session:
        seats = lookup.seats_in_open_rooms(session, visitor().token)
        return [_call(OpenRoom(site(), session, row, visitor()), member, shown, within) for row, member in seats]


def _call(room: OpenRoom, member: Member, shown: str | None, within: str | None) -> RoomCall:
    topic = topics.of_member(room.row.slug, member.id)
    room.site.presence.note(topic)
    round = room.live_round
    has_work, is_news = _what_waits(room, member)
    may_interrupt = (is_news or room.is_paused) and not (room.is_host or has_running_clock(shown))
    return RoomCall(
        room_id=room.row.slug,
        topic=topic,
        version=topics.version_of(room.session, topic),
        is_paused=room.is_paused,
        covers_page=room.is_paused and may_interrupt and _may_cover(room, shown, within),
        round_title=words.round_title(room, round) if round and has_work else None,
        # A page that is opened during a round is where its player has chosen to go.
        leads_away=is_news and may_interrupt and wants_partial(),
        can_be_paired=round is not None and round.is_arena,
    )


def _may_cover(room: OpenRoom, shown: str | None, within: str | None) -> bool:
    """Anyone can open a plain room, so its host covers only its own pages and the games of its assignments."""
    if room.row.is_class or within == room.row.slug:
        return True
    tried = tries.of_match(room.session, shown) if shown and shown.isalnum() else None
    return tried is not None and tried.room.id == room.row.id


def _what_waits(room: OpenRoom, member: Member) -> tuple[bool, bool]:
    """Tells whether the room's round has something for the member to do, and whether they have yet to see it."""
    round = room.live_round
    if not round or round.phase == Phase.STOPPING or not rounds.has_its_game(room, round):
        return False, False
    attempts = rounds.attempts_of(room, round, member)
    if not round.is_arena:
        return race.next_stage(rounds.game_of(room, round), round.contest, attempts) is not None, not attempts
    if attempts and attempts[-1].status != Status.OVER:
        # The call to an online game shows this one.
        return False, attempts[-1].last_ply < len(rounds.game_of(room, round).sides)
    is_pairing = round.phase != Phase.PLAYING_OUT
    return is_pairing, is_pairing and not attempts


def has_running_clock(slug: str | None) -> bool:
    """Nobody is taken from a game whose time would run on without them."""
    with suppress(NotFound), transactions.reading(site(), visitor(), slug or "") as match:
        is_timed = match.row.deadline is not None or match.kind.is_timed_from_opening
        return match.under_way and match.player is not None and is_timed
    return False
