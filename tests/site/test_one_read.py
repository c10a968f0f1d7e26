"""A page reads in one transaction, which it gives up before it writes or waits."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from tests.samples import P1_WINS
from tests.visitor import HTMX
from webapp.choices import save_setting, stored_setting
from webapp.live import topics
from webapp.queues import step_aside


@pytest.fixture
def transactions_of(database):
    """Counts the transactions of one GET."""
    begun = []
    event.listen(database.engine, "checkout", lambda *_: begun.append(1))

    def transactions_of(visitor, path, **options):
        begun.clear()
        assert visitor.get(path, **options).status_code == 200, path
        assert database.engine.pool.checkedout() == 0
        return len(begun)

    return transactions_of


def test_each_main_page_is_one_transaction(me, other, clock, transactions_of):
    finished = me.sign_up("Ann").invite(other, *P1_WINS)
    seek = me.start("gozigen", opponent="anyone", clock="3+2")
    practice = me.start("gozigen", opponent="beginner")
    pages = ["/", "/games", "/profile", "/who", "/rush-hour", "/gozigen", "/thud-and-tile", "/rush-hour/made"]
    pages += ["/rush-hour/stars", finished, f"{finished}/replay", seek, practice, me.start("rush-hour")]
    me.get("/")  # the first visit of a day stores its dailies
    clock.now += 2000  # so that the owner's choices are read again too

    assert {page: transactions_of(me, page) for page in pages} == dict.fromkeys(pages, 1)


def test_each_page_of_a_race_is_one_transaction(room, transactions_of):
    ann = room.join("Ann")
    assert transactions_of(room.host, room.url) == 1
    room.start_race()
    game = room.play(ann, "C-2")

    assert transactions_of(ann, game) == 1
    assert transactions_of(ann, room.url) == 1
    assert transactions_of(ann, f"{room.url}/bar?at={game[3:]}", headers=HTMX) == 1
    assert transactions_of(room.host, room.url, headers=HTMX) == 1


def test_a_read_after_a_write_sees_it(database):
    with database.one_read():
        with database.read() as session:
            assert stored_setting(session, "title") is None
        with database.write() as session:
            save_setting(session, "title", "Games")
        with database.read() as session:
            assert stored_setting(session, "title") == "Games"


def test_a_page_holds_no_connection_while_it_waits_for_a_search(app, me, database):
    @app.get("/waits")
    def waits():
        with database.read() as session:
            stored_setting(session, "title")
        held_before = database.engine.pool.checkedout()
        step_aside()
        return [held_before, database.engine.pool.checkedout()]

    assert me.get("/waits").json == [1, 0]


def test_a_stream_hears_of_a_change_that_came_after_its_request_began(site, database):
    def publish():
        with database.write() as session:
            topics.publish(session, ["game/a"], now=5)

    with database.one_read():
        with database.read() as session:
            assert topics.version_of(session, "game/a") == 0
        with ThreadPoolExecutor() as other_request:
            other_request.submit(publish).result()
        stream = site.streams.open({"game/a": 0})

    with ThreadPoolExecutor(1) as pool:  # since Playwright leaves an event loop running in this thread
        assert pool.submit(asyncio.run, stream.next()).result() == ("game/a", 5)
