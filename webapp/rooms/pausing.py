"""A pause covers the screens of a room's members. If a round is under way, it stops that round's clocks too."""

from contextlib import suppress

from sqlalchemy import case, select, update

from webapp.errors import NoSuchRoom
from webapp.live import topics
from webapp.matches.queries import UNFINISHED
from webapp.matches.site_time import SiteTime
from webapp.players.visitor import NOBODY
from webapp.rooms.room import OpenRoom, changing
from webapp.site import DAY, MINUTE, Site
from webapp.store.models import Phase, Room, Round, SavedGame

LONGEST = 60 * MINUTE  # so that one that is forgotten shuts nobody out for long
_OUT_OF_REACH = 365 * DAY  # in site time, which never passes without the job that ends a forgotten pause


def pause(room: OpenRoom) -> None:
    if room.is_paused or not room.is_open:
        return
    room.row.paused_at = room.now
    round = room.live_round
    if round and round.phase != Phase.STOPPING:
        round.paused_at = SiteTime.read(room.session).reached(room.now)
        _tell_boards(room, _put_deadlines_off(room, round, by=_OUT_OF_REACH))
    room.tell_everyone()


def resume(room: OpenRoom) -> None:
    if (began_at := room.row.paused_at) is None:
        return
    room.row.paused_at = None
    round = room.live_round
    if round and round.paused_at is not None:
        stood_still = SiteTime.read(room.session).reached(room.now) - round.paused_at
        round.starts_at += stood_still
        round.ends_at += stood_still
        round.paused_at, round.resumed_at = None, room.now
        _leave_out_of_gaps(room, round, began_at)
        _tell_boards(room, _put_deadlines_off(room, round, by=stood_still - _OUT_OF_REACH))
    room.tell_everyone()


def end_forgotten(site: Site) -> None:
    with site.database.read() as session:
        slugs = session.scalars(select(Room.slug).where(Room.paused_at <= site.now() - LONGEST)).all()
    for slug in slugs:
        with suppress(NoSuchRoom), changing(site, NOBODY, slug) as room:
            if room.row.paused_at is not None and room.row.paused_at <= room.now - LONGEST:
                resume(room)


def _put_deadlines_off(room: OpenRoom, round: Round, by: int) -> list[str]:
    """Moves the deadlines of an arena's matches, and returns the slugs of those matches."""
    timed = update(SavedGame).where(SavedGame.contest_id == round.contest_id, SavedGame.deadline.is_not(None))
    return list(room.session.scalars(timed.values(deadline=SavedGame.deadline + by).returning(SavedGame.slug)))


def _leave_out_of_gaps(room: OpenRoom, round: Round, began_at: int) -> None:
    """A match's time, and whether its player is stuck, are counted from its last change. So that moves on too."""
    matches = update(SavedGame).where(SavedGame.contest_id == round.contest_id)
    if round.is_arena:
        matches = matches.where(UNFINISHED)  # in a race, the order of all of them says which stage a player is on
    later = case((SavedGame.updated_at < began_at, SavedGame.updated_at + (room.now - began_at)), else_=room.now)
    room.session.execute(matches.values(updated_at=later))


def _tell_boards(room: OpenRoom, online_slugs: list[str]) -> None:
    names = [topics.of_start(room.row.slug), *map(topics.of_game, online_slugs)]
    topics.publish(room.session, names, room.now)
