"""The site's calendar. The day changes at midnight in the site's time zone, which is kept in the database."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from webapp.contests.kind import Window
from webapp.games.refusals import Malformed, excerpt
from webapp.site import Site
from webapp.store import settings
from webapp.store.database import Session

_TIME_ZONE = "time_zone"


def time_zone(session: Session) -> ZoneInfo:
    return ZoneInfo(settings.find(session, _TIME_ZONE) or "UTC")


def store_time_zone(session: Session, zone: ZoneInfo) -> None:
    settings.save(session, _TIME_ZONE, zone.key)


def adopt_machines_time_zone(session: Session) -> None:
    """Only a new site does. Once stored, its zone stays the same on whatever machine it is moved to."""
    if settings.find(session, _TIME_ZONE) is None:
        settings.find_or_add(session, _TIME_ZONE, _machines_time_zone().key)


def read_time_zone(typed: str) -> ZoneInfo:
    known = {name.casefold(): name for name in available_timezones()}
    name = known.get(typed.strip().replace(" ", "_").casefold())
    if not name:
        raise Malformed("“%(name)s” is not a time zone. Write one such as Asia/Tokyo or UTC.", name=excerpt(typed))
    return ZoneInfo(name)


def day_of(session: Session, moment: int) -> date:
    return datetime.fromtimestamp(moment / 1000, time_zone(session)).date()


def today(site: Site, session: Session) -> date:
    return day_of(session, site.clock.calendar_time())


def window_of(session: Session, day: date) -> Window:
    """From midnight to midnight, which is not 24 hours on a day when the clocks change."""
    zone = time_zone(session)
    return Window(_midnight(day, zone), _midnight(day + timedelta(1), zone))


def _midnight(day: date, zone: ZoneInfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp() * 1000)


def _machines_time_zone() -> ZoneInfo:
    try:
        return read_time_zone(tzlocal.get_localzone_name() or "UTC")
    except (LookupError, Malformed):  # the machine has a zone with no name, or two that disagree
        return ZoneInfo("UTC")
