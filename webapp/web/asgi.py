"""What stands between the server and Flask, on the event loop, where waiting costs no thread.

A request goes to a thread only once it has come in whole, and a long reply leaves its thread before it is sent.
"""

import asyncio
import string
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, aclosing, suppress
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import build_environ
from flask import Flask

from webapp.web import connections
from webapp.web.context import HAS_LEFT, LONG_BODY, RECEIVED
from webapp.web.turns import Turns
from webapp.web.typed_forms import MAX_REQUEST

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = list[tuple[str, str]]

OTHERS_AT_ONCE = 2
WHOLE_BODY_WITHIN = 60  # seconds
LONGEST_STALL = 20  # seconds in which a client neither sends nor takes anything
_STALL_WHEN_STOPPING = 3  # seconds
_EXCESS_PAUSE = 1  # seconds; a body that is too large is read on only so that the browser gets to see the refusal
_LONG = 256 * 1024  # bytes of a reply


class LongBody(NamedTuple):
    """A view leaves this in the environ, to be sent bit by bit as the body of its response."""

    chunks: AsyncGenerator[bytes, None]
    close: Callable[[], None]


class _Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes | LongBody


class _CutShort(Exception):
    pass


class Front:
    def __init__(self, app: Flask, on_start: Callable[[], None], moves_at_once: int = 1) -> None:
        self._app, self._on_start = app, on_start
        # Moves have a queue of their own, so that no crowd of other requests delays them.
        self._move_turns = Turns(moves_at_once)
        self._other_turns = Turns(OTHERS_AT_ONCE)
        self._port: int | None = None  # known from the first request
        self._being_answered = 0
        self._long_replies: set[asyncio.Task[None]] = set()
        self._active_at = time.monotonic()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        if server := scope.get("server"):
            self._port = int(server[1])
        receive, send = self._noting(receive), self._noting(send)
        status, headers, body = await self._reply_to(scope, receive)
        encoded = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        if isinstance(body, bytes):
            await send({"type": "http.response.body", "body": body})
            return
        sending = asyncio.create_task(_send_bit_by_bit(body, receive, send))
        self._long_replies.add(sending)
        sending.add_done_callback(self._long_replies.discard)
        try:
            await sending
        except TimeoutError:
            if self._port and (client := scope.get("client")):
                await asyncio.to_thread(connections.cut, self._port, (client[0], int(client[1])))

    def cut_stalled_clients(self) -> None:
        """Runs on the event loop of a server that is stopping, which would wait for every reply to be read."""
        is_active = self._being_answered or time.monotonic() - self._active_at < _STALL_WHEN_STOPPING
        if not (is_active or self._long_replies):
            if self._port:
                connections.cut(self._port)
            return
        if not is_active:
            # These end first. Granian can abort if its last connection closes while a reply is still being awaited.
            for reply in self._long_replies:
                reply.cancel()
        asyncio.get_running_loop().call_later(0.5, self.cut_stalled_clients)

    def _noting(self, exchange: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
        """Wraps `receive` or `send`, to note when a client last sent or took something."""

        async def noted(*message: Message) -> Any:
            result = await exchange(*message)
            self._active_at = time.monotonic()
            return result

        return noted

    async def _reply_to(self, scope: Message, receive: Receive) -> _Reply:
        try:
            environ = await _whole_request(scope, receive)
        except _CutShort:
            headers = [("content-type", "text/plain"), ("connection", "close")]
            return _Reply(400, headers, b"The request was cut short. Nothing was changed.\n")
        departure = _Departure(receive)
        environ[HAS_LEFT] = departure.has_happened
        turns = self._move_turns if scope["path"].endswith("/moves") else self._other_turns
        self._being_answered += 1
        try:
            return await turns.run(partial(_call_app, self._app, environ), when_slow=departure.watch)
        finally:
            self._being_answered -= 1
            departure.stop_watching()

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._on_start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


class _Departure:
    """Of a client that hangs up before it has its answer."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._disconnect: asyncio.Future[Message] | None = None

    def watch(self) -> None:
        self._disconnect = asyncio.ensure_future(self._receive())

    def stop_watching(self) -> None:
        if self._disconnect:
            self._disconnect.cancel()

    def has_happened(self) -> bool:
        """From any thread."""
        return self._disconnect is not None and self._disconnect.done()


def _call_app(app: Flask, environ: dict[str, Any]) -> _Reply:
    long_bodies: list[LongBody] = []
    environ[LONG_BODY] = long_bodies
    started: list[Any] = []

    def start_response(status: str, headers: Headers, _error: object = None) -> Any:
        started.extend((int(status[:3]), headers))

    body = _body_of(app(environ, start_response))
    status, headers = started
    return _Reply(status, headers, long_bodies[0] if long_bodies else body)


def _body_of(response: Iterable[bytes]) -> bytes | LongBody:
    """Of a long one, such as a backup, only the start is read now."""
    close = getattr(response, "close", lambda: None)
    unread, start = iter(response), b""
    with ExitStack() as cleanup:
        cleanup.callback(close)
        for chunk in unread:
            start += chunk
            if len(start) >= _LONG:
                cleanup.pop_all()
                return LongBody(_chunks(start, unread), close)
    return start


async def _chunks(start: bytes, unread: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
    yield start
    while (chunk := await asyncio.to_thread(next, unread, None)) is not None:
        yield chunk


async def _whole_request(scope: Any, receive: Receive) -> Any:
    """As a WSGI environ."""
    scope["query_string"] = quote_from_bytes(scope["query_string"], safe=string.punctuation).encode()
    # WSGI spells X_Forwarded_For and X-Forwarded-For alike, and a proxy may replace only the second.
    scope["headers"] = [(name, value) for name, value in scope.get("headers", ()) if b"_" not in name]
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
    deadline = time.monotonic() + WHOLE_BODY_WITHIN
    with suppress(TimeoutError):
        while True:
            patience = _EXCESS_PAUSE if max(size, declared) > MAX_REQUEST else LONGEST_STALL
            async with asyncio.timeout(min(patience, deadline - time.monotonic())):
                message = await receive()
            if message["type"] != "http.request" or time.monotonic() > deadline:
                break
            size += len(message["body"])
            body += message["body"][: MAX_REQUEST - len(body)]
            if not message.get("more_body"):
                return bytes(body), size
    if max(size, declared) <= MAX_REQUEST:
        raise _CutShort
    return bytes(body), size


async def _send_bit_by_bit(body: LongBody, receive: Receive, send: Send) -> None:
    """Sends until it ends or the client hangs up. Raises TimeoutError if the client stops reading."""

    async def send_chunks() -> None:
        async with aclosing(body.chunks) as chunks:
            async for chunk in chunks:
                async with asyncio.timeout(LONGEST_STALL):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b""})

    sending, disconnect = asyncio.ensure_future(send_chunks()), asyncio.ensure_future(receive())
    disconnect.add_done_callback(lambda _: sending.cancel())
    try:
        with suppress(asyncio.CancelledError):
            await sending
    finally:
        body.close()
        disconnect.cancel()
