"""The job that keeps rounds going: it starts them, pairs, counts, rings the bell and ends them.

A move changes no standings. This job reads all of a round's matches a few times a second, and tells only the host.
"""

from contextlib import suppress

from sqlalchemy import select

from webapp.contests import arena, race
from webapp.contests.tally import Tally, unfinished_matches
from webapp.errors import NoSuchRoom, NotFound
from webapp.games.contract import DRAW
from webapp.games.refusals import Illegal
from webapp.jobs import each_despite_errors
from webapp.matches import site_time, transactions
from webapp.matches.match import Ending
from webapp.players.visitor import NOBODY
from webapp.rooms import arenas, members, rounds
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.rooms.standings import stored_tallies
from webapp.site import Site
from webapp.store.models import Member, Phase, Room, Round, RoundResult
from webapp.store.sql import insert_into

EVERY = 0.3  # seconds
_LIVE_PHASES = [phase for phase in Phase if phase is not Phase.OVER]  # a list, for which the index is used


def tick(site: Site) -> None:
    with site.database.read() as session:
        live = session.scalars(select(Room.slug).join(Round).where(Round.phase.in_(_LIVE_PHASES))).all()
        present = members.with_open_pages(site, session)
    if not (live or present):
        return
    with site.database.write() as session:
        now = site_time.beat(site, session).reached(site.now())
        if present:
            members.mark_seen(session, present, site.now())
    each_despite_errors(live, lambda slug: advance(site, slug, now))


def advance(site: Site, slug: str, now: int) -> None:
    """`now` is in site time. Several workers may do this at once, so each change is checked again under the lock."""
    with suppress(NoSuchRoom):
        with reading(site, NOBODY, slug) as room:
            if not (round := room.live_round):
                return
            is_due = _next_phase(room, round, now) != round.phase or _results_differ(room, round)
        if is_due:
            with changing(site, NOBODY, slug) as room:
                if not (round := room.live_round):
                    return
                _enter_phase(room, round, _next_phase(room, round, now))
                _write_results(room, round)
        if round.phase == Phase.STOPPING:
            finish(site, slug)
        elif round.is_arena:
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
    for each in unfinished:
        with suppress(NotFound), transactions.changing(site, NOBODY, each) as match:
            if not match.over:
                match.end(*((DRAW, Ending.STOPPED) if match.row.online else (None, Ending.BELL)))
    with changing(site, NOBODY, slug) as room:
        if room.live_round and room.live_round.id == round.id:
            _write_results(room, room.live_round)
            _enter_phase(room, room.live_round, Phase.OVER)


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
    if round.phase == Phase.COUNTDOWN and now >= round.starts_at:
        return Phase.PLAYING
    if round.phase == Phase.PLAYING and now >= round.ends_at:
        return Phase.PLAYING_OUT if round.is_arena else Phase.STOPPING
    if round.phase == Phase.PLAYING_OUT and not unfinished_matches(room.session, round.contest):
        return Phase.STOPPING
    return Phase(round.phase)


def _enter_phase(room: OpenRoom, round: Round, phase: Phase) -> None:
    if phase == round.phase:
        return
    round.phase = phase
    room.row.active_at = room.now
    if phase is Phase.STOPPING:
        round.contest.closes_at = room.now  # which refuses every further move
    else:
        room.tell_everyone()


def _tallies(room: OpenRoom, round: Round) -> dict[int, Tally]:
    """Counts the round afresh from its matches, and returns each member's tally by their id."""
    if not rounds.has_its_game(room, round):
        return {}
    count = arena.tally if round.is_arena else race.tally
    by_player = count(room.session, rounds.game_of(room, round), round.contest)
    member_ids = dict(room.session.execute(select(Member.player_id, Member.id).filter_by(room_id=room.row.id)).all())
    return {member_ids[player_id]: tally for player_id, tally in by_player.items() if player_id in member_ids}


def _results_differ(room: OpenRoom, round: Round) -> bool:
    stored = stored_tallies(room.session, round)
    return any(stored.get(member_id) != tally for member_id, tally in _tallies(room, round).items())


def _write_results(room: OpenRoom, round: Round) -> None:
    stored = stored_tallies(room.session, round)
    changed = [
        {"round_id": round.id, "member_id": id, **tally._asdict()}
        for id, tally in _tallies(room, round).items()
        if stored.get(id) != tally
    ]
    if not changed:
        return
    insert = insert_into(room.session, RoundResult)
    upsert = insert.on_conflict_do_update(
        index_elements=[RoundResult.round_id, RoundResult.member_id],
        set_={name: insert.excluded[name] for name in Tally._fields},
    )
    room.session.connection().execute(upsert, changed)
    room.tell_host()
