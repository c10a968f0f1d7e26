"""Site time passes only while the site can take moves. Clocks run on it, so an outage costs nobody a second.

While any clock runs, the sweep writes a heartbeat. If the server stops, the disk fills or the database is locked,
the heartbeat stops too, and site time stands still at the last one.

Servers agree on the time through the heartbeat: one whose clock is behind it catches up.
"""

from dataclasses import dataclass
from typing import Self

from sqlalchemy import select

from webapp.choices import save_setting, stored_setting
from webapp.site import DAY, Site
from webapp.store.database import Session
from webapp.store.models import Uptime
from webapp.store.sql import add_if_absent

OUTAGE = 1_000  # so long without a heartbeat
GRACE = 1_000  # for a move that has arrived but waits its turn; a longer wait is an outage
LONG_STOP = DAY  # a site that runs only in the evenings stops for less

_BACK_AT = "back_at"  # in the table of settings
_READ = select(Uptime.alive_at, Uptime.downtime)


@dataclass(frozen=True)
class SiteTime:
    alive_at: int
    downtime: int

    @classmethod
    def read(cls, session: Session) -> Self:
        found = session.execute(_READ).first()
        return cls(found.alive_at, found.downtime) if found else cls(0, 0)

    def at(self, moment: int) -> int:
        in_service = moment - self.alive_at <= OUTAGE
        return (moment if in_service else self.alive_at) - self.downtime

    def reached(self, now: int) -> int:
        """Returns the present site time, which is never before the heartbeat, even if that came after `now`."""
        return self.at(max(now, self.alive_at))

    @property
    def settled(self) -> int:
        """Every move that arrived before this has had its turn."""
        return self.alive_at - self.downtime - GRACE


def beat(site: Site, session: Session) -> SiteTime:
    row = _locked_uptime(session)
    now = site.clock.catch_up_with(row.alive_at)
    gap = now - row.alive_at
    if not 0 <= gap <= OUTAGE:
        row.downtime += gap  # so site time goes on from where it stood, whichever way the clock has jumped
    if abs(gap) > LONG_STOP:
        save_setting(session, _BACK_AT, str(now))
    row.alive_at = now
    return SiteTime(row.alive_at, row.downtime)


def back_at(session: Session, now: int) -> int:
    """Returns the time at which the site came back from its last long stop."""
    if now - SiteTime.read(session).alive_at > LONG_STOP:
        return now  # a request has come before the first heartbeat
    return int(stored_setting(session, _BACK_AT) or 0)


def _locked_uptime(session: Session) -> Uptime:
    if found := session.get(Uptime, Uptime.ONLY, with_for_update=True):
        return found
    add_if_absent(session, Uptime, id=Uptime.ONLY, alive_at=0, downtime=0)
    return _locked_uptime(session)
