"""The ASGI front, with a small app behind it."""

import asyncio
import errno
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from flask import Flask, request, send_file

from webapp import queues
from webapp.store import database as database_module
from webapp.store.database import Database, Unavailable
from webapp.web import asgi
from webapp.web.context import HAS_LEFT

WHOLE = {"type": "http.request", "body": b""}
FILE = bytes(range(256)) * 4096


@pytest.fixture
def released():
    released = threading.Event()
    yield released
    released.set()


@pytest.fixture
def file():
    return BytesIO(FILE)


@pytest.fixture
def database(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'site.sqlite'}")
    with database.write() as session:
        session.connection().exec_driver_sql("CREATE TABLE entry (name)")
    yield database
    database.engine.dispose()


class Disk:
    """Stands in for the system's sync, and knows which entries had been committed when each finished sync began."""

    def __init__(self, database):
        self.file, self.synced, self.syncs, self.is_broken = database.url.database, set(), 0, False

    def sync(self, path):
        assert path.name == "site.sqlite-wal"
        with closing(sqlite3.connect(self.file)) as reader:
            committed = {name for (name,) in reader.execute("SELECT name FROM entry")}
        time.sleep(0.02)
        if self.is_broken:
            raise OSError(errno.EIO, "Input/output error")
        self.synced |= committed
        self.syncs += 1


@pytest.fixture
def disk(database, monkeypatch):
    disk = Disk(database)
    monkeypatch.setattr(database_module, "sync_file", disk.sync)
    return disk


@pytest.fixture
def front(released, file, database, monkeypatch):
    monkeypatch.setattr(asgi, "LONGEST_STALL", 0.2)
    app = Flask(__name__)
    app.register_error_handler(Unavailable, lambda _: ("unavailable", 503))
    app.route("/quick", endpoint="quick", methods=["GET", "POST"])(lambda: "quick")
    app.post("/busy", endpoint="busy")(lambda: str(released.wait()))
    app.post("/file", endpoint="file")(lambda: send_file(file, "application/octet-stream"))
    app.post("/forwarded", endpoint="forwarded")(lambda: request.headers["X-Forwarded-For"])

    @app.post("/slow")
    def slow():
        queues.step_aside()
        return str(released.wait())

    @app.post("/form/<name>")
    def form(name):
        with database.write() as session:
            session.connection().exec_driver_sql("INSERT INTO entry VALUES (?)", (name,))
            session.info[Database.PUBLISHED] = True
        return name

    @app.post("/move/<name>")
    @asgi.in_move_queue
    def move(name):
        return form(name)

    @app.post("/busy-move")
    @asgi.in_move_queue
    def busy_move():
        return str(released.wait())

    @app.post("/until-left")
    def until_left():
        while not (request.environ[HAS_LEFT]() or released.is_set()):
            time.sleep(0.01)
        return "left"

    return asgi.Front(app, database, on_start=lambda: None)


async def ask(front, path, messages=(WHOLE,), *, reads=True, headers=(), method="POST"):
    """Returns the status and the pieces of the body."""
    incoming, sent = asyncio.Queue(), []
    for message in messages:
        incoming.put_nowait(message)

    async def send(message):
        sent.append(message)
        if message.get("more_body") and not reads:
            await asyncio.Event().wait()

    scope = {"type": "http", "method": method, "path": path, "query_string": b"", "http_version": "1.1"}
    scope |= {"headers": headers, "server": ("127.0.0.1", "0"), "client": ("127.0.0.1", "0")}
    await front(scope, incoming.get, send)
    return sent[0]["status"], [message["body"] for message in sent[1:]]


def run(coroutine):
    # In a thread, since Playwright leaves an event loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_requests_that_wait_hold_up_no_other(front, released):
    async def slow_ones_then_a_quick_one():
        slow = [asyncio.ensure_future(ask(front, "/slow")) for _ in range(3 * asgi.PLACES)]
        await asyncio.sleep(0)
        quick = await ask(front, "/quick")
        released.set()
        await asyncio.gather(*slow)
        return quick

    assert run(slow_ones_then_a_quick_one()) == (200, [b"quick"])


def test_a_crowd_of_forms_waits_its_turn_and_holds_up_no_move_or_page(front, released, monkeypatch):
    monkeypatch.setattr(queues, "LONGEST_WAIT", 0.5)

    async def statuses():
        busy = [asyncio.ensure_future(ask(front, "/busy")) for _ in range(asgi.PLACES)]
        await asyncio.sleep(0)
        others = [await ask(front, "/move/a"), await ask(front, "/quick", method="GET"), await ask(front, "/quick")]
        released.set()
        await asyncio.gather(*busy)
        return [status for status, _body in [*others, await ask(front, "/quick")]]

    assert run(statuses()) == [200, 200, 503, 200]


def test_the_backlog_is_the_age_of_the_oldest_move_that_is_not_done(front, released):
    async def backlogs():
        before = front.move_backlog()
        oldest = asyncio.ensure_future(ask(front, "/busy-move"))
        await asyncio.sleep(0)
        await asyncio.sleep(0.1)
        newest = asyncio.ensure_future(ask(front, "/move/a"))
        await asyncio.sleep(0)
        meanwhile = front.move_backlog()
        released.set()
        await asyncio.gather(oldest, newest)
        return before, meanwhile, front.move_backlog()

    before, meanwhile, after = run(backlogs())
    assert (before, after) == (0, 0)
    assert meanwhile >= 99


def test_waiting_moves_share_a_sync_and_no_reply_precedes_a_sync_that_began_after_its_commit(front, disk):
    async def play(kind, player):
        for number in range(5):
            name = f"{kind}-{player}-{number}"
            assert await ask(front, f"/{kind}/{name}") == (200, [name.encode()])
            assert name in disk.synced

    async def crowd():
        await asyncio.gather(play("form", 0), *(play("move", player) for player in range(20)))

    run(crowd())
    assert len(disk.synced) == 105
    assert disk.syncs < 30


def test_streams_are_woken_only_after_the_sync(database, disk):
    with database.one_sync():
        with database.write() as session:
            session.info[Database.PUBLISHED] = True
        assert (disk.syncs, database.published.is_set()) == (0, False)
    assert (disk.syncs, database.published.is_set()) == (1, True)


@pytest.mark.parametrize("kind", ["move", "form"])
def test_a_failed_sync_is_no_success_and_the_next_one_saves_what_it_may_have_dropped(front, disk, tmp_path, kind):
    disk.is_broken = True
    assert run(ask(front, f"/{kind}/first"))[0] == 503
    assert b"first" not in (tmp_path / "site.sqlite").read_bytes()
    disk.is_broken = False
    assert run(ask(front, f"/{kind}/second"))[0] == 200
    assert b"first" in (tmp_path / "site.sqlite").read_bytes()


def test_all_that_queue_behind_a_locked_database_are_refused_within_one_wait(front, database, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT", 1)
    database.engine.dispose()  # its connection has the usual timeout

    async def statuses():
        replies = await asyncio.gather(*(ask(front, f"/{kind}/a") for kind in ["move", "form"] * 20))
        return {status for status, _body in replies}

    with closing(sqlite3.connect(database.url.database)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        began = time.monotonic()
        assert run(statuses()) == {503}
        assert time.monotonic() - began < 5
    assert run(ask(front, "/move/a"))[0] == 200


def test_an_upload_that_stalls_is_given_up(front):
    assert run(ask(front, "/quick", [WHOLE | {"body": b"a=", "more_body": True}]))[0] == 400


def test_a_slow_request_learns_that_its_client_has_left(front):
    assert run(ask(front, "/until-left", [WHOLE, {"type": "http.disconnect"}])) == (200, [b"left"])


def test_a_file_is_sent_in_pieces_and_closed(front, file):
    _status, pieces = run(ask(front, "/file"))
    assert b"".join(pieces) == FILE
    assert max(map(len, pieces)) < len(FILE)
    assert file.closed


def test_a_client_that_stops_reading_is_dropped(front, file):
    _status, pieces = run(ask(front, "/file", reads=False))
    assert len(pieces) == 1
    assert file.closed


def test_a_header_with_underscores_is_not_merged_into_its_twin(front):
    headers = [(b"x-forwarded-for", b"203.0.113.5"), (b"x_forwarded_for", b"198.51.100.1")]
    assert run(ask(front, "/forwarded", headers=headers)) == (200, [b"203.0.113.5"])
