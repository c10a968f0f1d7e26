"""The daily challenge: a contest for each game and day. A day's label is its ISO date."""

import secrets
from collections.abc import Sequence, Sized
from datetime import date, timedelta
from random import Random
from typing import TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import select

from webapp.choices import setting_or_add, stored_setting
from webapp.contests import days
from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.refusals import Illegal
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest
from webapp.store.sql import add_if_absent

T = TypeVar("T")

KIND = "daily"
FIRST_DAY = date(2000, 1, 1)
DAYS_BACK = 365  # A pool comes round after two years, so a day from further back would show one that is to come.

_SECRET = "daily_secret"


def leaderboard(label: str) -> str:
    return f"{KIND}/{label}"


def label_of(leaderboard: str) -> str | None:
    """Returns the day's label, if the leaderboard is a daily's."""
    kind, _, label = leaderboard.partition("/")
    return label if kind == KIND else None


def find(session: Session, game: AnyGame, label: str) -> Contest | None:
    return session.scalar(select(Contest).filter_by(kind=KIND, game_name=game.name, label=label))


def find_or_add(site: Site, session: Session, game: AnyGame, label: str) -> Contest:
    """A daily is stored, with its secret seed, when its first player enters."""
    seed = f"{site.rng.getrandbits(128):x}"
    while not (contest := find(session, game, label)):
        window = days.window_of(session, date.fromisoformat(label))
        add_if_absent(session, Contest, kind=KIND, game_name=game.name, label=label, seed=seed, **window._asdict())
    return contest


def deal(site: Site, session: Session, game: AnyGame, contest: Contest) -> AnyDeal:
    def pick(pool: Sequence[T]) -> T:
        if contest.picked is None:
            secret = setting_or_add(session, _SECRET, f"{site.rng.getrandbits(128):x}")
            contest.picked = _index_in(pool, secret, date.fromisoformat(contest.label))
        return pool[contest.picked]

    return game.deal_for_contest(pick, Random(contest.seed))


def make_secret(session: Session) -> None:
    """Gives a new site its secret, so that its very first daily can be described before anyone has entered."""
    setting_or_add(session, _SECRET, secrets.token_hex(16))


def peek(session: Session, game: AnyGame, day: date, pool: Sequence[T]) -> T | None:
    """Returns what `deal` picks for that day, and stores nothing. It returns None while the site has no secret."""
    contest = find(session, game, str(day))
    if contest and contest.picked is not None:
        return pool[contest.picked]
    secret = stored_setting(session, _SECRET)
    return pool[_index_in(pool, secret, day)] if secret else None


def _index_in(pool: Sized, secret: str, day: date) -> int:
    """The site goes through a pool in an order of its own, so nothing comes again until all has."""
    order = Random(secret).sample(range(len(pool)), len(pool))
    return order[day.toordinal() % len(pool)]


def can_be_played(day: date, today: date) -> bool:
    return today - timedelta(DAYS_BACK) <= day <= today


def label_to_play(site: Site, day: date | None) -> str:
    """Returns the day's label, or today's if no day is asked for."""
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
        dailies = select(Contest).filter_by(kind=KIND)
        # A site that has had no daily yet has nothing to keep, and should not start a day ahead of its new zone.
        if zone.key != former_zone.key and session.scalar(dailies.limit(1)):
            days.remember_former_zone(session, former_zone, until=site.clock.calendar_time())
        days.store_time_zone(session, zone)
        for contest in session.scalars(dailies.where(Contest.label >= str(former_today))).all():
            contest.opens_at, contest.closes_at = days.window_of(session, date.fromisoformat(contest.label))
