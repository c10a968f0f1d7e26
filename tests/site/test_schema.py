import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from tests.visitor import Visitor, soup, text_of
from webapp.games.records import final_state
from webapp.games.registry import GAMES
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.models import Base
from webapp.store.schema import TooNew, migrate
from webapp.web.app import create_app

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


def test_a_filled_database_from_the_first_revision_opens_whole(empty_database, tmp_path):
    migrate(empty_database, "0001")
    with empty_database.write() as session:
        for statement in FIRST_REVISION.read_text("utf-8").split(";\n")[:-1]:
            session.connection().exec_driver_sql(statement)
    migrate(empty_database)
    app = create_app(Settings.read({"ASOBIBA_INSTANCE": str(tmp_path)}), Site(empty_database, GAMES))
    old = Visitor(app.test_client())
    old.client.set_cookie("asobiba", app.session_interface.get_signing_serializer(app).dumps({"visitor": "old"}))
    games = {game["game"]: f"/g/{game['id']}" for game in old.get("/my-data.json").json["games"]}
    boards = {name: old.board(url) for name, url in games.items()}
    assert {name: (board["data-ply"], board["data-status"]) for name, board in boards.items()} == {
        "rush-hour": ("3", "over"),
        "thud-and-tile": ("2", "playing"),
        "gozigen": ("1", "playing"),
    }
    assert text_of(old.get("/rush-hour/leaderboard?level=gate-001"), "[data-rank] .name") == "やまだ"
    assert soup(old.act(games["gozigen"], "redo")).find()["data-ply"] == "2"
    assert soup(old.act(games["thud-and-tile"], "moves", move="H")).find()["data-ply"] == "3"
    for url in games.values():
        assert final_state(json.dumps(old.record(url)), GAMES)
