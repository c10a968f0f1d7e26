"""How the site is doing, for the console's first page.

No query here grows with the number of games, or needs an index that every move would have to update.
"""

import shutil
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from sqlalchemy import bindparam, func, select, text

from webapp.contests import days
from webapp.logs import recent_errors
from webapp.players.identity import Identity, identity_of
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.models import Member, Player, Receipt, Room, SavedGame, Seat
from webapp.store.sql import is_sqlite

ON_FOR = 5 * MINUTE
DAYS = 14
ERRORS = 20
MOST_ROWS = 5_000  # that one query reads

_CREATED_AT = select(SavedGame.created_at).where(SavedGame.id >= bindparam("id")).order_by(SavedGame.id).limit(1)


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
            players_on=[identity_of(player) for player in _players_active(session, site.now() - ON_FOR)],
            games_a_day=dict(zip(dates, reversed(_games_started(session, midnights)), strict=True)),
            bytes_used=_database_size(session) + _size_besides_database(site, instance),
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


def _players_active(session: Session, since: int) -> Sequence[Player]:
    """Returns the players whose games have changed, and those who have a room's page open."""
    newest = select(Seat.player_id).join(SavedGame).where(SavedGame.updated_at >= since)
    newest = newest.where(SavedGame.id > _last_id(session) - MOST_ROWS)
    # An older game that someone has gone back to is found by the receipts of its moves.
    changed = select(Receipt.slug).where(Receipt.made_at >= since).order_by(Receipt.made_at.desc()).limit(MOST_ROWS)
    older = select(Seat.player_id).join(SavedGame).where(SavedGame.slug.in_(changed), SavedGame.updated_at >= since)
    open_rooms = select(Room.id).where(Room.code > "")  # a range, for which SQLite uses the index
    in_rooms = select(Member.player_id).where(Member.room_id.in_(open_rooms), Member.seen_at >= since)
    active = select(Player).where(Player.id.in_(newest.union(older, in_rooms)))
    return session.scalars(active.order_by(Player.name)).all()


def _games_started(session: Session, moments: Sequence[int]) -> list[int]:
    """Counts the games between each moment and the next. Ids rise with time, so a binary search finds the bounds."""

    def created_at(id: int) -> int:
        return session.scalars(_CREATED_AT, {"id": id}).one()

    last = _last_id(session)
    ids = range(last + 1 if last else 0)
    firsts = [bisect_left(ids, moment, key=created_at) for moment in moments]
    return [_count(session, first, end) for first, end in pairwise(firsts)]


def _database_size(session: Session) -> int:
    """Returns the database's size in bytes."""
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(session.scalar(text(on_sqlite if is_sqlite(session) else "SELECT pg_database_size(current_database())")))


def _last_id(session: Session) -> int:
    return session.scalar(select(func.max(SavedGame.id))) or 0


def _count(session: Session, first: int, end: int) -> int:
    """Of very many games, the ids are counted in place of the rows. That takes in any that have been deleted."""
    in_period = (SavedGame.id >= first, SavedGame.id < end)
    lowest = session.scalar(select(SavedGame.id).where(*in_period).order_by(SavedGame.id).limit(1)) or end
    if end - lowest > MOST_ROWS:
        return end - lowest
    return session.scalars(select(func.count()).where(*in_period)).one()
