"""For tests that set up many sites, each with several accounts."""

from webapp.games.contract import Deal
from webapp.games.rush_hour import library
from webapp.games.rush_hour.game import Options, RushHour, Setup
from webapp.store.models import Base, Secret, Uptime

DAILY = "/rush-hour/daily"
DAILY_LEVEL = "gate-003"


def shorten_the_daily(monkeypatch):
    card = library.cards()[DAILY_LEVEL]
    monkeypatch.setattr(RushHour, "deal_for_contest", lambda *_: Deal(Options(), Setup(card.level, card.id)))


def empty(database, keep=()):
    """Deletes what visitors have made, which is far quicker than migrating a new database."""
    kept = [model.__table__ for model in (Secret, Uptime, *keep)]
    with database.write() as session:
        for table in reversed(Base.metadata.sorted_tables):
            if table not in kept:
                session.execute(table.delete())
