"""The daily challenge: a contest for each game and day. Days are UTC, and a day's label is its ISO date."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from random import Random
from typing import TypeVar

from webapp.contests.kind import Kind, Window
from webapp.games.parts import Pick
from webapp.games.ranking import Score
from webapp.matches.match import Match
from webapp.rankings import results
from webapp.site import DAY, Site
from webapp.store import contests, settings
from webapp.store.database import Session
from webapp.store.models import Contest, Player

T = TypeVar("T")

_SECRET = "daily_secret"
_BY_DATE_UNTIL = "dailies_by_date_until"  # on a site from release 0.1, the day of its upgrade


class Daily(Kind):
    name = "daily"

    def window(self, label: str) -> Window:
        midnight = int(datetime.combine(date.fromisoformat(label), time(), UTC).timestamp() * 1000)
        return Window(midnight, midnight + DAY)

    def picker(self, site: Site, session: Session, contest: Contest) -> Pick:
        secret = settings.find_or_add(session, _SECRET, f"{site.rng.getrandbits(128):x}")
        by_date = contest.label <= (settings.find(session, _BY_DATE_UNTIL) or "")

        def pick(pool: Sequence[T]) -> T:
            """The site goes through a pool in an order of its own, so nothing comes again until all has."""
            order = pool if by_date else Random(secret).sample(pool, len(pool))
            return order[date.fromisoformat(contest.label).toordinal() % len(order)]

        return pick

    def score(self, match: Match) -> Score:
        """The time runs from opening it, so thinking counts."""
        return results.score_of(match, milliseconds=match.now - match.row.created_at)


DAILY = Daily()


def today(site: Site) -> date:
    return datetime.fromtimestamp(site.now() / 1000, UTC).date()


def streak(site: Site, session: Session, player: Player, game_name: str) -> int:
    """Days completed in a row. Today does not break it while there is still time."""
    completed = contests.completed_labels(session, player.id, DAILY.name, game_name)
    last = today(site)
    if str(last) not in completed:
        last -= timedelta(1)
    return next(days for days in count() if str(last - timedelta(days)) not in completed)
