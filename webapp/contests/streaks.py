"""How a player has kept up with a game's daily challenge."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import count

from webapp.contests import days
from webapp.contests.daily import DAILY
from webapp.site import Site
from webapp.store import contests, rankings
from webapp.store.database import Session
from webapp.store.models import Player


class DayMark(StrEnum):
    DONE = "done"
    DONE_LATE = "done-late"  # on a later day, so it is in no streak
    TRIED = "tried"
    NOT_TRIED = "not-tried"


@dataclass(frozen=True)
class Streak:
    """Days completed in a row."""

    current: int = 0
    best: int = 0


def streak(site: Site, session: Session, player: Player | None, game_name: str) -> Streak:
    if not player:
        return Streak()
    done = {day for day, completed in _entered_days(session, player, game_name).items() if completed}
    return streak_of(done, days.today(site, session))


def streak_of(done: Set[date], today: date) -> Streak:
    """Today does not break the current one while there is still time."""
    last_days = (day for day in done if day + timedelta(1) not in done)
    best = max((_days_in_a_row(done, last) for last in last_days), default=0)
    return Streak(_days_in_a_row(done, today if today in done else today - timedelta(1)), best)


def marks(session: Session, player: Player | None, game_name: str) -> dict[date, DayMark]:
    """For each day whose challenge the player has opened."""
    if not player:
        return {}
    finished = rankings.game_progress(session, player.id, game_name)

    def mark(day: date, completed: bool) -> DayMark:
        if completed:
            return DayMark.DONE
        return DayMark.DONE_LATE if DAILY.leaderboard(str(day)) in finished else DayMark.TRIED

    return {day: mark(day, completed) for day, completed in _entered_days(session, player, game_name).items()}


def _entered_days(session: Session, player: Player, game_name: str) -> dict[date, bool]:
    """Each with whether it was completed in time."""
    entered = contests.entered_labels(session, player.id, DAILY.name, game_name)
    return {date.fromisoformat(label): completed for label, completed in entered.items()}


def _days_in_a_row(done: Set[date], last: date) -> int:
    return next(length for length in count() if last - timedelta(length) not in done)
