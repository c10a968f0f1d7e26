"""Who meets whom in an arena. It is pure, so that a simulation can hold it to its rules."""

from collections.abc import Iterable
from dataclasses import dataclass

# Two who have just met wait for someone else. This leaves the job its own half second within ten.
REMATCH_AFTER = 9_000


@dataclass(frozen=True)
class Waiting:
    """A player who is present and free."""

    id: int
    since: int
    times_started: int
    last_opponent: int | None = None
    last_met_at: int = 0


def pair(waiting: Iterable[Waiting], now: int) -> list[tuple[Waiting, Waiting]]:
    """Whoever has waited longest goes first. In each pair the first one starts."""
    queue = sorted(waiting, key=lambda player: (player.since, player.id))
    pairs = []
    while queue:
        player = queue.pop(0)
        if opponent := _opponent(player, queue, now):
            queue.remove(opponent)
            # The first move is an advantage, so it goes to whoever has had it less often.
            pairs.append((opponent, player) if opponent.times_started < player.times_started else (player, opponent))
    return pairs


def have_just_met(one: Waiting, other: Waiting) -> bool:
    return one.last_opponent == other.id and other.last_opponent == one.id


def _opponent(player: Waiting, queue: list[Waiting], now: int) -> Waiting | None:
    someone_else = next((other for other in queue if not have_just_met(player, other)), None)
    if someone_else or now - player.last_met_at < REMATCH_AFTER:
        return someone_else
    return next(iter(queue), None)
