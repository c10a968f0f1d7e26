"""What each daily picked from its game's pool

Release 0.1 picked by the date alone. Those dailies get their pick here, and any other gets it at its next entry.
"""

import secrets
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

setting = sa.table("setting", sa.column("name"), sa.column("value"))
entrant = sa.table("entrant", sa.column("contest_id"), sa.column("entered_at"))
contest = sa.table(
    "contest",
    *(sa.column(name, sa.Text) for name in ("kind", "game_name", "label", "seed")),
    *(sa.column(name, sa.BigInteger) for name in ("id", "opens_at", "closes_at", "picked")),
)

_LAST_DAY_BY_DATE = "dailies_by_date_until"
_GAMES_WITH_POOLS = ("rush-hour", "gozigen")
_POOL_SIZE = 730


def upgrade() -> None:
    op.add_column("contest", sa.Column("picked", sa.BigInteger(), nullable=True))
    if last_day := _setting(_LAST_DAY_BY_DATE):
        for game_name in _GAMES_WITH_POOLS:
            _add_daily_if_absent(game_name, last_day)
            _store_picks(game_name, last_day)
        op.execute(setting.delete().filter_by(name=_LAST_DAY_BY_DATE))


def _setting(name: str) -> str | None:
    value: str | None = op.get_bind().scalar(sa.select(setting.c.value).filter_by(name=name))
    return value


def _add_daily_if_absent(game_name: str, label: str) -> None:
    daily = {"kind": "daily", "game_name": game_name, "label": label}
    if op.get_bind().scalar(sa.select(contest.c.id).filter_by(**daily)) is None:
        day = date.fromisoformat(label)
        window = {"opens_at": _midnight(day), "closes_at": _midnight(day + timedelta(1))}
        op.execute(contest.insert().values(**daily, **window, seed=secrets.token_hex(16)))


def _midnight(day: date) -> int:
    zone = ZoneInfo(_setting("time_zone") or "UTC")
    return int(datetime.combine(day, time(), zone).timestamp() * 1000)


def _store_picks(game_name: str, last_day: str) -> None:
    """Leaves out an earlier day that nobody played at the time, since by date it could show a level that is to come."""
    entered_in_time = sa.exists().where(
        entrant.c.contest_id == contest.c.id, entrant.c.entered_at < contest.c.closes_at
    )
    by_date = sa.select(contest.c.id, contest.c.label).filter_by(kind="daily", game_name=game_name)
    by_date = by_date.where((contest.c.label == last_day) | ((contest.c.label < last_day) & entered_in_time))
    for id, label in op.get_bind().execute(by_date).all():
        picked = date.fromisoformat(label).toordinal() % _POOL_SIZE
        op.execute(contest.update().filter_by(id=id).values(picked=picked))
