"""How an entrant stands in a race or an arena."""

from collections import defaultdict
from typing import NamedTuple

from webapp.store import contests
from webapp.store.contests import Attempt
from webapp.store.database import Session
from webapp.store.models import Contest

STILL_OPEN = 2**62  # as a contest's `closes_at`, until whoever runs it closes it


class Tally(NamedTuple):
    score: int  # the higher, the better
    tiebreak: int  # the lower, the better
    moved_at: int
    playing: bool  # they have a match under way
    without_gravity: bool = False  # unlike the others


def attempts_by_player(session: Session, contest: Contest) -> dict[int, list[Attempt]]:
    """Each player's, oldest first."""
    found: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in contests.attempts(session, contest):
        found[attempt.player_id].append(attempt)
    return found
