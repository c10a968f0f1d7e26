"""What stands between the server and Flask, on the event loop, where waiting costs no thread.

A request goes to a thread only once it has come in whole, and an event stream leaves its thread before it waits.
"""

import asyncio
import string
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.test import run_wsgi_app

from webapp.web.context import EVENT_STREAM, RECEIVED
from webapp.web.typed_forms import MAX_REQUEST

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 64  # half of them may be waiting for a search
_WHOLE_BODY_WITHIN = 60  # seconds
_EXCESS_PAUSE = 1  # seconds; a body that is too large is read on only so that the browser gets to see the refusal


class EventStream(NamedTuple):
    """A view leaves this in the environ, to be sent as the body of its response."""

    messages: AsyncIterator[str]
    close: Callable[[], None]


class _CutShort(Exception):
    pass


class Front:
    def __init__(self, app: Flask, on_start: Callable[[], None]) -> None:
        self._app, self._on_start = app, on_start
        self._threads = ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            environ = await _whole_request(scope, receive)
        except _CutShort:
            await _start(send, 400, [("content-type", "text/plain"), ("connection", "close")])
            await send({"type": "http.response.body", "body": b"The request was cut short. Nothing was changed.\n"})
            return
        loop = asyncio.get_running_loop()
        streams: list[EventStream] = []
        environ[EVENT_STREAM] = streams
        chunks, status, headers = await loop.run_in_executor(self._threads, run_wsgi_app, self._app, environ, True)
        if streams:
            await _stream(streams[0], headers.to_wsgi_list(), receive, send)
        else:
            await _start(send, int(status[:3]), headers.to_wsgi_list())
            await send({"type": "http.response.body", "body": b"".join(chunks)})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._on_start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.to_thread(self._threads.shutdown)
        await send({"type": "lifespan.shutdown.complete"})


async def _whole_request(scope: Any, receive: Receive) -> Any:
    """As a WSGI environ."""
    scope["query_string"] = quote_from_bytes(scope["query_string"], safe=string.punctuation).encode()
    environ: Any = build_environ(scope, None)  # type: ignore[arg-type]
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    body, size = await _read_body(receive, declared)
    if size < declared <= MAX_REQUEST:
        raise _CutShort
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(max(size, declared))})
    environ[RECEIVED] = time.monotonic()
    # Another program on this host may have set a cookie that is not even text.
    environ["HTTP_COOKIE"] = ";".join(filter(str.isascii, environ.get("HTTP_COOKIE", "").split(";")))
    return environ


async def _read_body(receive: Receive, declared: int) -> tuple[bytes, int]:
    """As much of it as a request may have, and how much was sent."""
    body, size = bytearray(), 0
    with suppress(TimeoutError):
        async with asyncio.timeout(_WHOLE_BODY_WITHIN):
            while True:
                async with asyncio.timeout(_EXCESS_PAUSE if max(size, declared) > MAX_REQUEST else None):
                    message = await receive()
                if message["type"] != "http.request":
                    break
                size += len(message["body"])
                body += message["body"][: MAX_REQUEST - len(body)]
                if not message.get("more_body"):
                    return bytes(body), size
    if max(size, declared) <= MAX_REQUEST:
        raise _CutShort
    return bytes(body), size


async def _start(send: Send, status: int, headers: list[tuple[str, str]]) -> None:
    encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _stream(stream: EventStream, headers: list[tuple[str, str]], receive: Receive, send: Send) -> None:
    async def send_messages() -> None:
        await _start(send, 200, headers)
        async for message in stream.messages:
            await send({"type": "http.response.body", "body": message.encode(), "more_body": True})
        await send({"type": "http.response.body", "body": b""})

    tasks = [asyncio.ensure_future(send_messages()), asyncio.ensure_future(receive())]  # which waits for a disconnect
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        stream.close()
        for task in tasks:
            task.cancel()
