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
from webapp.web import asgi, assets
from webapp.web.context import HAS_LEFT

WHOLE = {"type": "http.request", "body": b""}
LEFT = {"type": "http.disconnect"}
OUTBOX = [(b"asobiba-outbox", b"true")]
BAR, BOARD = [(b"hx-source", b"div#bar")], [(b"hx-source", b"section#board")]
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
def begun():
    """Lists the path of each request that has reached the app."""
    return []


@pytest.fixture
def front(released, begun, file, database, monkeypatch):
    monkeypatch.setattr(asgi, "LONGEST_STALL", 0.2)
    app = Flask(__name__, static_folder=None)
    app.register_error_handler(Unavailable, lambda _: ("unavailable", 503))
    app.route("/quick", endpoint="quick", methods=["GET", "POST"])(lambda: "quick")
    app.route("/busy", endpoint="busy", methods=["GET", "POST"])(lambda: str(released.wait()))
    app.before_request(lambda: begun.append(request.path))
    app.get("/static/<name>", endpoint="asset")(lambda name: (name, [assets.KEPT_FOR_GOOD] if name == "new" else []))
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

    @app.route("/work", methods=["GET", "POST"])
    def work():
        until = time.thread_time() + 0.002
        while time.thread_time() < until:
            pass
        return "done"

    @app.post("/search")
    def search():
        released.wait()
        return ("busy", 429) if request.environ[HAS_LEFT]() else "found"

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


async def start(front, path, *arguments, **options):
    """Returns the request's task, once the request is in its queue and has been there for long enough to be late."""
    task = asyncio.ensure_future(ask(front, path, *arguments, **options))
    await asyncio.sleep(0)
    await asyncio.sleep(2 * queues.LATE)
    return task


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


REQUESTS = {
    "move": {},
    "form": {},
    "page": {"method": "GET"},
    "board": {"method": "GET", "headers": BOARD},
    "step": {"method": "GET", "headers": BAR + OUTBOX},
    "refresh": {"method": "GET", "headers": BAR},
}


@pytest.fixture
def long_rests(monkeypatch):
    """Ask for this before `front`. A pool that gives way then runs one piece of work, and rests for an hour."""
    monkeypatch.setattr(asgi, "BURST", 0)
    monkeypatch.setattr(queues, "SHARE", 1e-9)
    monkeypatch.setattr(queues, "_LONGEST_REST", 3600)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("move", kind) for kind in ["form", "page", "board", "refresh"]),
        *((kind, "refresh") for kind in ["form", "page", "board", "step"]),
    ],
)
def test_what_is_late_leaves_what_matters_less_only_its_share(long_rests, front, released, begun, first, second):
    async def compete():
        late = await start(front, "/busy-move" if first == "move" else "/busy", **REQUESTS[first])
        assert await ask(front, "/work", **REQUESTS[second]) == (200, [b"done"])
        resting = await start(front, "/quick", **REQUESTS[second])
        assert "/quick" not in begun
        released.set()
        await late
        assert await resting == (200, [b"quick"])

    run(compete())


@pytest.mark.parametrize("kind", ["move", "form", "page", "board"])
def test_nothing_waits_for_refreshes(long_rests, front, released, kind):
    async def statuses():
        late = [await start(front, "/busy", **REQUESTS["refresh"]) for _ in range(asgi.PLACES + 1)]
        replies = [await ask(front, "/move/a" if kind == "move" else "/work", **REQUESTS[kind]) for _ in range(3)]
        released.set()
        await asyncio.gather(*late)
        return [status for status, _body in replies]

    assert run(statuses()) == [200] * 3


@pytest.mark.parametrize("kind", ["form", "page", "refresh"])
def test_nothing_starves_behind_moves_that_stay_late(front, released, kind):
    async def statuses():
        late = await start(front, "/busy-move")
        replies = await asyncio.gather(*(ask(front, "/work", **REQUESTS[kind]) for _ in range(6)))
        released.set()
        await late
        return {status for status, _body in replies}

    assert run(statuses()) == {200}


def test_a_burst_of_boards_need_not_wait_for_late_moves(long_rests, released, monkeypatch, request):
    monkeypatch.setattr(asgi, "BURST", 3600)
    front = request.getfixturevalue("front")

    async def statuses():
        late = await start(front, "/busy-move")
        replies = [await ask(front, "/work", **REQUESTS["board"]) for _ in range(3)]
        released.set()
        await late
        return {status for status, _body in replies}

    assert run(statuses()) == {200}


@pytest.mark.parametrize(
    ("kind", "path", "counts"),
    [("page", "/quick", False), ("refresh", "/quick", False), ("form", "/form/a", True), ("move", "/move/a", True)],
)
def test_of_what_a_client_has_left_waiting_only_a_post_is_carried_out(front, released, begun, kind, path, counts):
    async def leave_in_the_queue():
        ahead = [await start(front, "/busy-move" if kind == "move" else "/busy", **REQUESTS[kind]) for _ in range(2)]
        left = await start(front, path, [WHOLE, LEFT], **REQUESTS[kind])
        released.set()
        await asyncio.gather(*ahead, left)

    run(leave_in_the_queue())
    assert (path in begun) == counts


def sent(body, *headers):
    return {"messages": [WHOLE | {"body": body}], "headers": [*OUTBOX, *headers]}


def upload(boundary):
    return sent(b"--%b id=1" % boundary, (b"content-type", b"multipart/form-data; boundary=%b" % boundary))


@pytest.mark.parametrize("path", ["/busy-move", "/busy"])
@pytest.mark.parametrize(
    ("first", "second", "runs"),
    [
        (sent(b"id=1"), sent(b"id=1"), 1),
        (upload(b"abc"), upload(b"xyz"), 1),
        (sent(b"id=1"), sent(b"id=2"), 2),
        (sent(b"id=1", (b"cookie", b"ann")), sent(b"id=1", (b"cookie", b"ben")), 2),
        ({}, {}, 2),
    ],
)
def test_only_a_repeat_of_an_action_under_way_shares_its_reply(front, released, begun, path, first, second, runs):
    async def replies():
        both = [await start(front, path, **first), await start(front, path, **second)]
        released.set()
        return await asyncio.gather(*both)

    assert run(replies()) == [(200, [b"True"])] * 2
    assert len(begun) == runs


def test_a_repeat_is_not_refused_because_the_first_copy_was_given_up(front, released):
    async def reply_to_the_repeat():
        first = await start(front, "/search", [WHOLE, LEFT], headers=OUTBOX)
        repeat = await start(front, "/search", headers=OUTBOX)
        released.set()
        await first
        return await repeat

    assert run(reply_to_the_repeat()) == (200, [b"found"])


def test_a_static_file_that_never_changes_reaches_the_app_once_for_each_encoding(front, begun):
    for name in ("new", "old"):
        for encoding in (b"gzip", b"gzip, deflate", b"gzip, br", b"identity", b"gzip;q=0"):
            reply = run(ask(front, f"/static/{name}", method="GET", headers=[(b"accept-encoding", encoding)]))
            assert reply == (200, [name.encode()])
    assert begun == ["/static/new"] * 3 + ["/static/old"] * 5


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_the_backlog_is_the_age_of_the_oldest_move_that_is_not_done(database, released, request, is_sqlite):
    database.is_sqlite = is_sqlite  # which decides the kind of queue
    front = request.getfixturevalue("front")

    async def backlogs():
        before = front.move_backlog()
        oldest = await start(front, "/busy-move")
        newest = asyncio.ensure_future(ask(front, "/busy-move"))
        await asyncio.sleep(0)
        meanwhile = front.move_backlog()
        released.set()
        await asyncio.gather(oldest, newest)
        return before, meanwhile, front.move_backlog()

    before, meanwhile, after = run(backlogs())
    assert (before, after) == (0, 0)
    assert meanwhile > queues.LATE * 1000


def test_the_site_is_busy_while_any_request_waits_long(front, released, monkeypatch):
    monkeypatch.setattr(asgi, "_BUSY_FROM", queues.LATE)

    async def busy_meanwhile():
        waiting = await start(front, "/busy-move")
        is_busy = front.is_busy()
        released.set()
        await waiting
        return is_busy

    assert (front.is_busy(), run(busy_meanwhile()), front.is_busy()) == (False, True, False)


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
    assert run(ask(front, "/until-left", [WHOLE, LEFT])) == (200, [b"left"])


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
