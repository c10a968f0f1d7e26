"""How the site is doing."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from webapp.contests import days
from webapp.logs import recent_errors
from webapp.players.identity import Identity, identity_of
from webapp.site import MINUTE, Site
from webapp.store import overview

ON_FOR = 5 * MINUTE
DAYS = 14
ERRORS = 20


@dataclass(frozen=True)
class Overview:
    players_on: Sequence[Identity]
    games_a_day: dict[date, int]  # today first
    bytes_used: int  # by the database, and by the backups and logs in the data folder
    bytes_free: int  # on the data folder's disk
    errors: Sequence[str]  # the newest first


def of_site(site: Site, instance: Path) -> Overview:
    with site.database.read() as session:
        today = days.today(site, session)
        dates = [today - timedelta(back) for back in range(DAYS)]
        midnights = [days.window_of(session, day).opens_at for day in (*reversed(dates), today + timedelta(1))]
        return Overview(
            players_on=[identity_of(player) for player in overview.players_active(session, site.now() - ON_FOR)],
            games_a_day=dict(zip(dates, reversed(overview.games_started(session, midnights)), strict=True)),
            bytes_used=overview.database_size(session) + _size_besides_database(site, instance),
            bytes_free=shutil.disk_usage(instance).free,
            errors=recent_errors(instance, ERRORS),
        )


def _size_besides_database(site: Site, instance: Path) -> int:
    size = 0
    for file in instance.rglob("*"):
        with suppress(OSError):  # it may be gone by now
            if file.is_file() and str(file) != site.database.url.database:
                size += file.stat().st_size
    return size
