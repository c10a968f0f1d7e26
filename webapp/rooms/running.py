"""The job that keeps rounds going: it starts them, pairs, counts, rings the bell and ends them.

A move changes no standings. The workers take turns to count every round, less than twice a second.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Row, func, select

from webapp.contests import race
from webapp.contests.tally import unfinished_matches
from webapp.errors import NoSuchRoom, NotFound
from webapp.games.contract import DRAW
from webapp.games.refusals import Illegal
from webapp.jobs import each_despite_errors
from webapp.matches import site_time, transactions
from webapp.matches.match import Ending
from webapp.players.visitor import NOBODY
from webapp.rooms import arenas, attendance, counting, members, pausing, race_stars, rounds, standings
from webapp.rooms.room import IS_LIVE, OpenRoom, changing, reading
from webapp.site import Site
from webapp.store.models import Contest, Phase, Room, Round, SavedGame

EVERY = 0.3  # seconds
# A countdown is held for as long as a crowd of racers has come within the time that a page needs to load.
_CROWD, _TO_LOAD_A_PAGE, _LONGEST_HOLD = 8, 1_000, 30_000
_LIVE_ROUNDS = (
    select(Room.slug, Round.phase, Round.ends_at, Contest.kind, Contest.game_name)
    .join_from(Round, Room)
    .join_from(Round, Contest)
    .where(IS_LIVE)
)


def tick(site: Site) -> None:
    with site.database.read() as session:
        live = session.connection().execute(_LIVE_ROUNDS).all()
        present = attendance.with_open_pages(site, session)
    now, is_own_turn = 0, False
    if live or present:
        with site.database.write() as session:
            now = site_time.beat(site, session).reached(site.now())
            is_own_turn = bool(live) and counting.take_turn(site, session)
            if present:
                attendance.mark_seen(session, present, site.now())
    due = [round.slug for round in live if not _is_mid_race(site, round, now)]
    try:
        each_despite_errors(due, lambda slug: advance(site, slug, now))
    finally:  # so that one room's error stops no other room's standings
        in_rounds = {round.slug for round in live}
        if is_own_turn:
            with site.database.one_sync():
                each_despite_errors(in_rounds, partial(counting.count, site))
        waiting = set(attendance.rooms_with_changes(site)) - in_rounds
        each_despite_errors(waiting, partial(attendance.update_between_rounds, site))


def _is_mid_race(site: Site, round: Row[*tuple[Any, ...]], now: int) -> bool:
    """Between its start and its bell a race needs only counting, so its room need not be opened."""
    is_race = round.kind == race.KIND and round.game_name in site.games
    return bool(is_race and round.phase == Phase.PLAYING and now < round.ends_at)


def advance(site: Site, slug: str, now: int) -> None:
    """`now` is in site time. Several workers may do this at once, so each change is checked again under the lock."""
    with suppress(NoSuchRoom):
        with reading(site, NOBODY, slug) as room:
            if not (round := room.live_round):
                return
            is_due = _next_phase(room, round, now) != round.phase
        if is_due:
            with changing(site, NOBODY, slug) as room:
                if not (round := room.live_round):
                    return
                _enter_phase(room, round, _next_phase(room, round, now))
        if round.phase == Phase.STOPPING:
            # Another worker may still hold moves from before the bell. If so, it puts the end off within this time.
            if round.is_arena or now >= round.ends_at + site_time.GRACE or _holds_earlier_moves(site, round):
                finish(site, slug)
        elif round.is_arena and not room.is_paused:
            arenas.pair_free_members(site, slug)


def stop(room: OpenRoom) -> None:
    """Ends the round early for a host. The caller then calls `finish`, outside this transaction."""
    if not room.live_round:
        raise Illegal("No round is being played just now.")
    _enter_phase(room, room.live_round, Phase.STOPPING)


def finish(site: Site, slug: str) -> None:
    """Ends what is still under way, a match at a time, and then the round. It can be taken up again after a crash."""
    with reading(site, NOBODY, slug) as room:
        round = room.live_round
        if not round or round.phase != Phase.STOPPING:
            return
        unfinished = [row.slug for row in unfinished_matches(room.session, round.contest)]
    if _holds_earlier_moves(site, round):
        with changing(site, NOBODY, slug) as room:
            if room.live_round and room.live_round.id == round.id:
                room.live_round.ends_at = rounds.site_now(room)
        return
    with site.database.one_sync():
        for each in unfinished:
            with suppress(NotFound), transactions.changing(site, NOBODY, each) as match:
                if not match.over:
                    match.end(*((DRAW, Ending.STOPPED) if match.row.online else (None, Ending.BELL)))
        race_stars.give(site, round.contest)
    with changing(site, NOBODY, slug) as room:
        if room.live_round and room.live_round.id == round.id:
            ended = room.live_round
            counting.count_at_the_end(room, ended)
            _enter_phase(room, ended, Phase.OVER)
            if not standings.places(room, ended):
                standings.discard(room, ended)


def _holds_earlier_moves(site: Site, round: Round) -> bool:
    """Tells whether this worker has yet to carry out a move that reached it before the bell."""
    backlog = site.move_backlog()
    return backlog > 0 and site.now() - backlog < round.contest.closes_at


def forfeit_if_removed(site: Site, slug: str, member_id: int) -> None:
    """Resigns a removed member's arena game, so that the opponent need not wait for the clock."""
    with reading(site, NOBODY, slug) as room:
        member, round = members.find(room, member_id), room.live_round
        if not (member.removed and round and round.is_arena):
            return
        attempts = rounds.attempts_of(room, round, member)
    for attempt in attempts[-1:]:
        with suppress(NotFound), transactions.changing(site, NOBODY, attempt.slug) as match:
            if not match.over:
                match.end(next(side for side in match.game.sides if side != attempt.side), Ending.RESIGNATION)


def _next_phase(room: OpenRoom, round: Round, now: int) -> Phase:
    if not rounds.has_its_game(room, round):
        return Phase.STOPPING
    if round.paused_at is not None:
        return Phase(round.phase)
    if round.phase == Phase.COUNTDOWN:
        return Phase.PLAYING if now >= round.starts_at and not _is_crowd_loading(room, round) else Phase.COUNTDOWN
    if round.phase == Phase.PLAYING and now >= round.ends_at:
        return Phase.PLAYING_OUT if round.is_arena else Phase.STOPPING
    if round.phase == Phase.PLAYING_OUT and not unfinished_matches(room.session, round.contest):
        return Phase.STOPPING
    return Phase(round.phase)


def _is_crowd_loading(room: OpenRoom, round: Round) -> bool:
    """The racers of every room count, since their pages all wait in one queue."""
    if round.is_arena or room.now >= round.contest.opens_at + _LONGEST_HOLD:
        return False
    counting_down = select(Round.contest_id).filter_by(phase=Phase.COUNTDOWN)
    just_come = SavedGame.contest_id.in_(counting_down) & (SavedGame.created_at > room.now - _TO_LOAD_A_PAGE)
    return room.session.scalars(select(func.count()).where(just_come)).one() >= _CROWD


def _enter_phase(room: OpenRoom, round: Round, phase: Phase) -> None:
    if phase == round.phase:
        return
    round.phase = phase
    room.row.active_at = room.now
    if phase is Phase.STOPPING:
        pausing.resume(room)
        round.contest.closes_at = room.now  # which refuses every move that arrives from now on
        round.ends_at = rounds.site_now(room)
    elif phase is Phase.PLAYING and not round.is_arena:
        _start_race(room, round)
    else:
        room.tell_everyone()


def _start_race(room: OpenRoom, round: Round) -> None:
    """A start that was held up takes nothing from the race's time."""
    late_by = rounds.site_now(room) - round.starts_at
    round.starts_at += late_by
    round.ends_at += late_by
    race.start_waiting_matches(room.session, round.contest, room.now)
    room.tell_waiting_boards()
