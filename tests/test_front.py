"""The ASGI front, with a small app behind it."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from flask import Flask, request, send_file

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
def front(released, file, monkeypatch):
    monkeypatch.setattr(asgi, "LONGEST_STALL", 0.2)
    app = Flask(__name__)
    app.post("/quick", endpoint="quick")(lambda: "quick")
    app.post("/slow", endpoint="slow")(lambda: str(released.wait()))
    app.post("/file", endpoint="file")(lambda: send_file(file, "application/octet-stream"))
    app.post("/forwarded", endpoint="forwarded")(lambda: request.headers["X-Forwarded-For"])

    @app.post("/until-left")
    def until_left():
        while not (request.environ[HAS_LEFT]() or released.is_set()):
            time.sleep(0.01)
        return "left"

    return asgi.Front(app, on_start=lambda: None)


async def ask(front, path, messages=(WHOLE,), *, reads=True, headers=()):
    """The status and the pieces of the body."""
    incoming, sent = asyncio.Queue(), []
    for message in messages:
        incoming.put_nowait(message)

    async def send(message):
        sent.append(message)
        if message.get("more_body") and not reads:
            await asyncio.Event().wait()

    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "http_version": "1.1"}
    await front(scope | {"headers": headers}, incoming.get, send)
    return sent[0]["status"], [message["body"] for message in sent[1:]]


def run(coroutine):
    # In a thread, since Playwright leaves an event loop running in this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_requests_that_wait_hold_up_no_other(front, released):
    async def slow_ones_then_a_quick_one():
        slow = [asyncio.ensure_future(ask(front, "/slow")) for _ in range(3 * asgi.OTHERS_AT_ONCE)]
        await asyncio.sleep(0)
        quick = await ask(front, "/quick")
        released.set()
        await asyncio.gather(*slow)
        return quick

    assert run(slow_ones_then_a_quick_one()) == (200, [b"quick"])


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
