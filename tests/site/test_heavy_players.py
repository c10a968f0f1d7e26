"""A player with many games costs the others no more statements under the write lock than one with few."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from tests.school import SchoolClass
from tests.visitor import Visitor
from webapp.matches import queries
from webapp.store import database as database_module
from webapp.store.database import Database, Unavailable


@contextmanager
def counting(database):
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(database.engine, "before_cursor_execute", note)
    yield statements
    event.remove(database.engine, "before_cursor_execute", note)


def guest_with(app, levels):
    guest = Visitor(app.test_client())
    for number in range(1, levels + 1):
        guest.follow(guest.clear(f"gate-{number:03}") + "/review")
    return guest


def test_bringing_and_hiding_take_as_many_statements_for_many_leaderboards_as_for_few(app, database):
    counts = []
    for levels in (2, 5):
        Visitor(app.test_client()).sign_up(f"Has {levels}")
        guest = guest_with(app, levels)
        with counting(database) as statements:
            guest.sign_in(f"Has {levels}", merge="on")
            guest.follow("/hide", hidden="on")
            guest.follow("/hide", hidden="off")
        counts.append(len(statements))
    assert counts[0] == counts[1]
    assert len(guest.ranking("rush-hour", level="gate-005")) == 1


def test_a_roster_and_new_cards_take_as_many_queries_for_many_pupils_as_for_few(app, site, clock, database):
    counts = []
    for size in (2, 12):
        school = SchoolClass(app, site, clock)
        with counting(database) as statements:
            school.order("pupils", names="\n".join(f"Pupil{number}" for number in range(size)))
            school.order("cards")
        # SQLite gives back new rows' ids only one at a time.
        counts.append(sum(not each.startswith(("INSERT INTO player", "INSERT INTO member")) for each in statements))
    assert counts[0] == counts[1]


def test_an_account_is_deleted_a_few_games_at_a_time(app, database, other, monkeypatch):
    monkeypatch.setattr(queries, "_MOST_GAMES_DELETED", 2)
    guest = guest_with(app, 5)
    urls, online = guest.games(), guest.invite(other, "L4", "S0")
    with counting(database) as statements:
        guest.follow("/erase")
    assert sum(statement.startswith("DELETE FROM game") for statement in statements) >= 3
    assert {other.get(url).status_code for url in urls} == {404}
    assert other.board(online)["data-status"] == "over"


def test_writes_that_queue_behind_an_outside_lock_share_one_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT", 1.5)
    file = tmp_path / "site.sqlite"
    database = Database(f"sqlite:///{file}")

    def write():
        with pytest.raises(Unavailable, match="locked"), database.write():
            pass

    database.engine.connect().close()  # which makes the file
    with closing(sqlite3.connect(file)) as outsider, counting(database) as statements:
        outsider.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(4) as pool:
            for future in [pool.submit(write) for _ in range(4)]:
                future.result()
    tries = statements.count("BEGIN IMMEDIATE")
    shortened = sum(statement.startswith("PRAGMA busy_timeout") for statement in statements) // 2
    assert tries - shortened == 1
