"""For tests that set up many sites, each with several accounts."""

from functools import partial

from werkzeug.security import generate_password_hash

from webapp.games.contract import Deal
from webapp.games.rush_hour import library
from webapp.games.rush_hour.game import Options, RushHour, Setup
from webapp.players import passwords
from webapp.store.models import Base, Secret, Uptime

DAILY = "/rush-hour/daily"
DAILY_LEVEL = "gate-003"


def hash_cheaply(monkeypatch):
    monkeypatch.setattr(passwords, "generate_password_hash", partial(generate_password_hash, method="pbkdf2:sha256:1"))


def shorten_the_daily(monkeypatch):
    card = library.cards()[DAILY_LEVEL]
    monkeypatch.setattr(RushHour, "deal_for_contest", lambda *_: Deal(Options(), Setup(card.level, card.id)))


def empty(database):
    """Far quicker than migrating a new one."""
    with database.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            if table not in (Secret.__table__, Uptime.__table__):
                session.execute(table.delete())
