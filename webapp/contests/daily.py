"""The daily challenge: a contest for each game and day. A day's label is its ISO date."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random
from typing import TypeVar
from zoneinfo import ZoneInfo

from webapp.choices import setting_or_add
from webapp.contests import days
from webapp.contests.kind import Kind, Window
from webapp.games.parts import Pick
from webapp.games.ranking import Score
from webapp.games.refusals import Illegal
from webapp.matches.match import Match
from webapp.rankings import results
from webapp.site import Site
from webapp.store import contests
from webapp.store.database import Session
from webapp.store.models import Contest

T = TypeVar("T")

FIRST_DAY = date(2000, 1, 1)
DAYS_BACK = 365  # A pool comes round after two years, so a day from further back would show one that is to come.

_SECRET = "daily_secret"


class Daily(Kind):
    name = "daily"

    def window(self, session: Session, label: str) -> Window:
        return days.window_of(session, date.fromisoformat(label))

    def picker(self, site: Site, session: Session, contest: Contest) -> Pick:
        def pick(pool: Sequence[T]) -> T:
            """The site goes through a pool in an order of its own, so nothing comes again until all has."""
            if contest.picked is None:
                secret = setting_or_add(session, _SECRET, f"{site.rng.getrandbits(128):x}")
                order = Random(secret).sample(range(len(pool)), len(pool))
                contest.picked = order[date.fromisoformat(contest.label).toordinal() % len(pool)]
            return pool[contest.picked]

        return pick

    def score(self, match: Match) -> Score:
        """The time runs from opening it, so thinking counts."""
        # Only a clock that was put far back while the site was stopped makes it negative. That must not win the day.
        since_opening = abs(match.now - match.row.created_at)
        return results.score_of(match, milliseconds=max(since_opening, match.row.elapsed))


DAILY = Daily()


def can_be_played(day: date, today: date) -> bool:
    return today - timedelta(DAYS_BACK) <= day <= today


def label_to_play(site: Site, day: date | None) -> str:
    """Today's, if no day is asked for."""
    with site.database.read() as session:
        today = days.today(site, session)
    if day and day > today:
        raise Illegal("That day has not come yet. Play today's challenge, or an earlier one.")
    if day and not can_be_played(day, today):
        raise Illegal("This day is more than a year ago, so it can no longer be played.")
    return str(day or today)


def move_to_time_zone(site: Site, zone: ZoneInfo) -> None:
    """Gives the day that is in play its new end. A day that has ended stays ended."""
    with site.database.write() as session:
        former_zone, former_today = days.time_zone(session), days.today(site, session)
        # A site that has had no daily yet has nothing to keep, and should not start a day ahead of its new zone.
        if zone.key != former_zone.key and contests.has_any(session, DAILY.name):
            days.remember_former_zone(session, former_zone, until=site.clock.calendar_time())
        days.store_time_zone(session, zone)
        for contest in contests.from_label(session, DAILY.name, str(former_today)):
            contest.opens_at, contest.closes_at = DAILY.window(session, contest.label)
