"""Pairs a room's free members, and seats them in the arena that is under way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from webapp.contests import arena
from webapp.contests.tally import Attempt, attempts_by_player
from webapp.games.contract import AnyGame
from webapp.matches.match import Ending
from webapp.matches.starting import Starter
from webapp.players.lookup import lock_players_by_id
from webapp.players.visitor import NOBODY
from webapp.rooms import members, rounds
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.site import Site
from webapp.store.models import Member, Phase, Round, Status

# Two who have just met wait for someone else. Each wait leaves the job a second to seat them, within 10 s and 45 s.
REMATCH_AFTER, REMATCH_IN_A_CROWD_AFTER = 9_000, 44_000
CROWD = 4  # players, so that another table may soon finish


@dataclass(frozen=True)
class Waiting:
    """A player who is present and free waits for an opponent."""

    id: int
    since: int
    times_started: int
    last_opponent: int | None = None
    last_met_at: int = 0


def pair_free_members(site: Site, slug: str) -> None:
    """Seats each pair in a transaction of its own, which locks the two players in the usual order."""
    with reading(site, NOBODY, slug) as room:
        waiting, present = _waiting_and_present(room)
        pairs = pair(waiting, room.now, present)
    for first, second in pairs:
        with changing(site, NOBODY, slug) as room:
            _seat(room, first.id, second.id)


def pair(waiting: Iterable[Waiting], now: int, present: int) -> list[tuple[Waiting, Waiting]]:
    """Whoever has waited longest goes first. In each pair the first one starts.

    `present` counts those who are playing too.
    """
    rematch_after = REMATCH_IN_A_CROWD_AFTER if present >= CROWD else REMATCH_AFTER
    queue = sorted(waiting, key=lambda player: (player.since, player.id))
    pairs = []
    while queue:
        player = queue.pop(0)
        if opponent := _opponent(player, queue, may_meet_again=now - player.last_met_at >= rematch_after):
            queue.remove(opponent)
            # The first move is an advantage, so it goes to whoever has had it less often.
            pairs.append((opponent, player) if opponent.times_started < player.times_started else (player, opponent))
    return pairs


def have_just_met(one: Waiting, other: Waiting) -> bool:
    return one.last_opponent == other.id and other.last_opponent == one.id


def _opponent(player: Waiting, queue: list[Waiting], *, may_meet_again: bool) -> Waiting | None:
    someone_else = next((other for other in queue if not have_just_met(player, other)), None)
    if someone_else or not may_meet_again:
        return someone_else
    return next(iter(queue), None)


def sits_out(member: Member, attempts: Sequence[Attempt]) -> bool:
    """One who made no first move is not paired again until they say that they are back."""
    if not attempts:
        return False
    last = attempts[-1]
    return last.ending == Ending.NO_SHOW and last.winner != last.side and member.returned_at <= last.updated_at


def _waiting_and_present(room: OpenRoom) -> tuple[list[Waiting], int]:
    """Returns those who wait for an opponent, and how many are either waiting or playing."""
    round = room.live_round
    if not round or round.phase != Phase.PLAYING:
        return [], 0
    game, histories = rounds.game_of(room, round), attempts_by_player(room.session, round.contest)
    seated = {(each.slug, each.side): each.player_id for history in histories.values() for each in history}
    waiting = [
        _as_waiting(game, member, history, seated)
        for member in room.members()
        if members.is_present(member, room.now) and _is_free(member, history := histories.get(member.player_id, []))
    ]
    playing = sum(history[-1].status != Status.OVER for history in histories.values())
    return waiting, len(waiting) + playing


def _is_free(member: Member, history: Sequence[Attempt]) -> bool:
    return all(attempt.status == Status.OVER for attempt in history) and not sits_out(member, history)


def _as_waiting(
    game: AnyGame, member: Member, history: Sequence[Attempt], seated: dict[tuple[str, str], int]
) -> Waiting:
    if not history:
        return Waiting(member.player_id, since=member.joined_at, times_started=0)
    last = history[-1]
    other_side = next(side for side in game.sides if side != last.side)
    return Waiting(
        member.player_id,
        since=last.updated_at,
        times_started=sum(attempt.side == game.sides[0] for attempt in history),
        last_opponent=seated.get((last.slug, other_side)),
        last_met_at=last.updated_at,
    )


def _seat(room: OpenRoom, first_id: int, second_id: int) -> None:
    """Starts the pair's match, unless another worker or the host has been quicker."""
    round = room.live_round
    locked = {player.id: player for player in lock_players_by_id(room.session, [first_id, second_id])}
    both = [member for member in room.members() if member.player_id in locked]
    if not (round and len(both) == 2 and all(_can_be_seated(room, round, member) for member in both)):
        return
    starter = Starter(room.site, room.session, NOBODY, locked[first_id], rounds.game_of(room, round))
    arena.start_match(starter, round.contest, locked[second_id])
    room.tell(*both)


def _can_be_seated(room: OpenRoom, round: Round, member: Member) -> bool:
    is_arena_now = round.phase == Phase.PLAYING and round.is_arena and not room.is_paused
    return is_arena_now and _is_free(member, rounds.attempts_of(room, round, member))
