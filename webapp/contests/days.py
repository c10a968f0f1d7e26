"""The site's calendar. The day changes at midnight in the site's time zone, which is kept in the database.

The zones that it had before are kept too, so that a change of zone neither brings a day back nor breaks a streak.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from webapp.choices import save_setting, setting_or_add, stored_setting
from webapp.games.refusals import Malformed, excerpt
from webapp.site import Site
from webapp.store.database import Session

_TIME_ZONE = "time_zone"
_FORMER_ZONES = "former_time_zones"  # in JSON, each with the moment at which it was replaced
_FOR_GOOD = 2**62


class Window(NamedTuple):
    opens_at: int
    closes_at: int


class Period(NamedTuple):
    zone: ZoneInfo
    until: int


@dataclass(frozen=True)
class Calendar:
    periods: Sequence[Period]  # the present zone's is the last

    @classmethod
    def read(cls, session: Session) -> Self:
        former = [Period(ZoneInfo(name), until) for name, until in _former_zones(session)]
        return cls([*former, Period(time_zone(session), _FOR_GOOD)])

    def day_at(self, moment: int) -> date:
        """Returns the latest day that has begun. After a move west, that day lasts until the new zone has ended it."""
        reached = []
        for zone, until in self.periods:
            reached.append(_date_in(zone, min(moment, until)))
            if moment < until:
                break
        return max(reached)

    def start_of(self, day: date) -> int:
        since = 0
        for zone, until in self.periods:
            start = max(since, _midnight(day, zone))
            if start <= until:
                break
            since = until
        return start

    def was_cut_short(self, day: date) -> bool:
        """Tells whether a move east ended the day before its midnight, or skipped it."""
        return any(
            _date_in(old.zone, old.until) <= day < _date_in(new.zone, old.until) for old, new in pairwise(self.periods)
        )

    def is_by_the_next_day(self, earlier: int, later: int) -> bool:
        """Tells whether no whole day lies between two moments, in any zone that the site has had since the first."""
        zones = (zone for zone, until in self.periods if until >= earlier)
        return any(_date_in(zone, later) - _date_in(zone, earlier) <= timedelta(1) for zone in zones)


def time_zone(session: Session) -> ZoneInfo:
    return ZoneInfo(stored_setting(session, _TIME_ZONE) or "UTC")


def store_time_zone(session: Session, zone: ZoneInfo) -> None:
    save_setting(session, _TIME_ZONE, zone.key)


def remember_former_zone(session: Session, zone: ZoneInfo, until: int) -> None:
    save_setting(session, _FORMER_ZONES, json.dumps([*_former_zones(session), (zone.key, until)]))


def _former_zones(session: Session) -> list[tuple[str, int]]:
    return [(name, until) for name, until in json.loads(stored_setting(session, _FORMER_ZONES) or "[]")]


def adopt_machines_time_zone(session: Session) -> None:
    """Gives a new site the machine's time zone, which it then keeps on whatever machine it is moved to."""
    if stored_setting(session, _TIME_ZONE) is None:
        setting_or_add(session, _TIME_ZONE, _machines_time_zone().key)


def read_time_zone(typed: str) -> ZoneInfo:
    known = {name.casefold(): name for name in available_timezones()}
    name = known.get(typed.strip().replace(" ", "_").casefold())
    if not name:
        raise Malformed("“%(name)s” is not a time zone. Write one such as Asia/Tokyo or UTC.", name=excerpt(typed))
    return ZoneInfo(name)


def today(site: Site, session: Session) -> date:
    return Calendar.read(session).day_at(site.clock.calendar_time())


def this_week(site: Site, session: Session) -> str:
    """A week goes by the ISO date of its Monday."""
    day = today(site, session)
    return str(day - timedelta(day.weekday()))


def window_of(session: Session, day: date) -> Window:
    """A day runs from midnight to midnight, which is not 24 hours when the clocks or the zone change."""
    calendar = Calendar.read(session)
    return Window(calendar.start_of(day), calendar.start_of(day + timedelta(1)))


def _date_in(zone: ZoneInfo, moment: int) -> date:
    return datetime.fromtimestamp(moment / 1000, zone).date()


def _midnight(day: date, zone: ZoneInfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp() * 1000)


def _machines_time_zone() -> ZoneInfo:
    try:
        return read_time_zone(tzlocal.get_localzone_name() or "UTC")
    except (LookupError, Malformed):  # the machine has a zone with no name, or two that disagree
        return ZoneInfo("UTC")
