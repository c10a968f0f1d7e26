from pathlib import Path

import msgspec
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from webapp.games.records import final_state
from webapp.games.registry import GAMES
from webapp.matches import archive, moves
from webapp.rankings.leaderboards import leaderboard
from webapp.site import Site
from webapp.store.models import Base
from webapp.store.schema import TooNew, migrate

FIRST_REVISION = Path(__file__).with_name("first_revision.sql")


def test_the_models_match_the_migrations(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_database_is_refused_untouched(database):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(TooNew, match="9999"):
        migrate(database)
    with database.read() as session:
        assert session.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


def test_a_filled_database_from_the_first_revision_opens_whole(empty_database):
    migrate(empty_database, "0001")
    with empty_database.write() as session:
        for statement in FIRST_REVISION.read_text("utf-8").split(";\n")[:-1]:
            session.connection().exec_driver_sql(statement)
    migrate(empty_database)
    site = Site(empty_database, GAMES)
    found = {summary.game.name: summary for summary in archive.own_games(site, "old", 9)}
    assert {name: (game.ply, game.status) for name, game in found.items()} == {
        "rush-hour": (3, "over"),
        "thud-and-tile": (2, "playing"),
        "gozigen": (1, "playing"),
    }
    assert [entry.identity.name for entry in leaderboard(site, "old", "rush-hour", "gate-001")] == ["やまだ"]
    assert moves.redo(site, "old", found["gozigen"].id, 3).ply == 2
    assert moves.move(site, "old", found["thud-and-tile"].id, 2, "H").ply == 3
    for game in found.values():
        assert final_state(msgspec.json.encode(archive.export(site, "old", game.id)).decode(), GAMES)
