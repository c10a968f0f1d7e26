"""How a player has kept up with a game's daily challenge."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from sqlalchemy import select

from webapp.contests import daily
from webapp.contests.days import Calendar
from webapp.rankings.leaderboards import game_progress
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest, Entrant, Player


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
    done = {day: opened_at for day, opened_at in _entered_days(session, player, game_name).items() if opened_at}
    return streak_of(done, Calendar.read(session), site.clock.calendar_time())


def streak_of(done: Mapping[date, int], calendar: Calendar, now: int) -> Streak:
    """Counts the days that were `done`, each given with when it was opened. Today breaks nothing until it is over."""

    def goes_on(last: date, day: date, moment: int) -> bool:
        between = (last + timedelta(after) for after in range(1, (day - last).days))
        return all(map(calendar.was_cut_short, between)) or calendar.is_by_the_next_day(done[last], moment)

    length = best = 0
    last = None
    for day in sorted(done):
        length = length + 1 if last and goes_on(last, day, done[day]) else 1
        best, last = max(best, length), day
    return Streak(length if last and goes_on(last, calendar.day_at(now), now) else 0, best)


def marks(session: Session, player: Player | None, game_name: str) -> dict[date, DayMark]:
    """Marks each day whose challenge the player has opened."""
    if not player:
        return {}
    finished = game_progress(session, player.id, game_name)

    def mark(day: date, completed: bool) -> DayMark:
        if completed:
            return DayMark.DONE
        return DayMark.DONE_LATE if daily.leaderboard(str(day)) in finished else DayMark.TRIED

    entered = _entered_days(session, player, game_name)
    return {day: mark(day, opened_at is not None) for day, opened_at in entered.items()}


def _entered_days(session: Session, player: Player, game_name: str) -> dict[date, int | None]:
    """Returns each day with when it was opened, or with None if it was not completed in time."""
    query = select(Contest.label, Entrant.entered_at, Entrant.completed_at).join_from(Entrant, Contest)
    query = query.where(Entrant.player_id == player.id, Contest.kind == daily.KIND, Contest.game_name == game_name)
    entered = session.execute(query)
    return {date.fromisoformat(label): entered_at if completed else None for label, entered_at, completed in entered}
