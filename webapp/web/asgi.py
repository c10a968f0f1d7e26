"""What stands between the server and Flask, on the event loop, where waiting for a client costs no thread.

A request joins a queue only once it has come in whole, and a long reply leaves its thread before it is sent.
Moves go before pages and forms, and those go before refreshes. A static file needs a thread only the first time.
This is ASGI because Granian's RSGI drops a Cookie header that is not ASCII, and buffers a download without limit.
"""

import asyncio
import logging
import math
import string
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable, Iterator
from contextlib import ExitStack, aclosing, suppress
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.exceptions import HTTPException

from webapp.queues import Batches, NotBegun, Pool
from webapp.store.database import Database, Unavailable
from webapp.web import assets, connections
from webapp.web.context import HAS_LEFT, LONG_BODY, RECEIVED
from webapp.web.typed_forms import MAX_REQUEST

View = TypeVar("View", bound=Callable[..., Any])
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Environ = dict[str, Any]
Headers = list[tuple[str, str]]

PLACES = 2  # for pages, and as many again for forms and for refreshes
BURST = 0.2  # seconds of work that need not give way to moves, which is enough for the boards of a class
WHOLE_BODY_WITHIN = 60  # seconds
LONGEST_STALL = 20  # seconds in which a client neither sends nor takes anything
_STALL_WHEN_STOPPING = 3  # seconds
_BUSY_FROM = 1  # second of waiting
_EXCESS_PAUSE = 1  # seconds; a body that is too large is read on only so that the browser gets to see the refusal
_FROM_OUTBOX = "HTTP_ASOBIBA_OUTBOX"
_LONG = 256 * 1024  # bytes of a reply

_log = logging.getLogger(__name__)


def in_move_queue(view: View) -> View:
    """Marks a view as one that no crowd of other requests may delay. It must never wait for a search."""
    view.is_in_move_queue = True  # type: ignore[attr-defined]
    return view


def is_in_move_queue(app: Flask, endpoint: str | None) -> bool:
    return hasattr(app.view_functions.get(endpoint or ""), "is_in_move_queue")


class LongBody(NamedTuple):
    """A view leaves this in the environ, to be sent bit by bit as the body of its response."""

    chunks: AsyncGenerator[bytes, None]
    close: Callable[[], None]


class _Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes | LongBody


_PLAIN = ("Content-Type", "text/plain")
_CUT_SHORT = _Reply(400, [_PLAIN, ("Connection", "close")], b"The request was cut short. Nothing was changed.\n")
_UNAVAILABLE = _Reply(503, [_PLAIN, ("Retry-After", "5")], b"The site cannot answer just now. Try again soon.\n")


class Front:
    """This is the ASGI application that the server runs."""

    def __init__(self, app: Flask, database: Database, on_start: Callable[[], None]) -> None:
        self._app, self._on_start = app, on_start
        self._urls = app.url_map.bind("")
        # PostgreSQL shares its syncs by itself, and one move is worked out while another waits for it.
        self._moves = Batches(database.one_sync) if database.is_sqlite else Pool(3)
        # Forms wait for the write lock and the disk, which must not hold up pages.
        self._pages = Pool(PLACES, gives_way_to=[self._moves], burst=BURST)
        self._forms = Pool(PLACES, gives_way_to=[self._moves], burst=BURST)
        self._refreshes = Pool(PLACES, gives_way_to=[self._moves, self._pages, self._forms])
        self._actions_under_way: dict[Hashable, asyncio.Future[_Reply]] = {}
        self._static_files: dict[Hashable, _Reply] = {}
        self._port: int | None = None  # known from the first request
        self._being_answered = 0
        self._long_replies: set[asyncio.Task[None]] = set()
        self._active_at = time.monotonic()  # when a client last sent or took something

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        self._port = int(scope["server"][1])
        environ = _environ_of(scope)
        if static_file := self._static_files.get(_static_file_in(environ)):
            await self._send(static_file, send)
        elif not await self._read_body(environ, receive):
            await self._send(_CUT_SHORT, send)
        elif self._is_move(scope):
            await self._send(await self._reply_once(self._moves, environ), send)
        else:
            await self._answer_until_client_leaves(environ, receive, send)

    def move_backlog(self) -> int:
        return math.ceil(self._moves.backlog() * 1000)

    def is_busy(self) -> bool:
        return any(queue.backlog() > _BUSY_FROM for queue in (self._moves, self._forms, self._pages, self._refreshes))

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

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._on_start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _read_body(self, environ: Environ, receive: Receive) -> bool:
        """Returns False if it was cut short. Of a body that is too large, the start is kept for Flask to refuse."""
        declared = int(environ.get("CONTENT_LENGTH") or 0)
        body, size, has_ended = bytearray(), 0, False
        deadline = time.monotonic() + WHOLE_BODY_WITHIN
        with suppress(TimeoutError):
            while not has_ended:
                patience = _EXCESS_PAUSE if max(size, declared) > MAX_REQUEST else LONGEST_STALL
                async with asyncio.timeout(min(patience, deadline - time.monotonic())):
                    message = await receive()
                self._active_at = time.monotonic()
                if message["type"] != "http.request" or self._active_at > deadline:
                    break
                size += len(message["body"])
                body += message["body"][: MAX_REQUEST - len(body)]
                has_ended = not message.get("more_body")
        length = max(size, declared)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(length), RECEIVED: time.monotonic()})
        return length > MAX_REQUEST or (has_ended and size == length)

    def _is_move(self, scope: Message) -> bool:
        try:
            endpoint, _arguments = self._urls.match(scope["path"], scope["method"])
        except HTTPException:
            return False
        return is_in_move_queue(self._app, endpoint)

    async def _answer_until_client_leaves(self, environ: Environ, receive: Receive, send: Send) -> None:
        with ExitStack() as cleanup:
            disconnect = asyncio.ensure_future(receive())  # nothing else can follow a whole request
            cleanup.callback(disconnect.cancel)
            environ[HAS_LEFT] = disconnect.done
            is_form = environ["REQUEST_METHOD"] == "POST"
            reply = await (self._reply_once(self._forms, environ) if is_form else self._reply_to_get(environ))
            if isinstance(reply.body, bytes):
                await self._send(reply, send)
                return
            cleanup.callback(reply.body.close)
            port, client = int(environ["SERVER_PORT"]), (environ["REMOTE_ADDR"], int(environ["REMOTE_PORT"]))
            environ.clear()  # since thousands of streams may stay open for hours
            sending = asyncio.create_task(self._send(reply, send))
            self._long_replies.add(sending)
            sending.add_done_callback(self._long_replies.discard)
            disconnect.add_done_callback(lambda _: sending.cancel())
            try:
                with suppress(asyncio.CancelledError):
                    await sending
            except TimeoutError:
                await asyncio.to_thread(connections.cut, port, client)

    async def _reply_to_get(self, environ: Environ) -> _Reply:
        queue = self._refreshes if _is_refresh(environ) else self._pages
        reply = await self._reply(queue.run(partial(_call_app, self._app, environ), environ[HAS_LEFT]))
        if (
            (file := _static_file_in(environ))
            and assets.KEPT_FOR_GOOD in reply.headers
            and isinstance(reply.body, bytes)
        ):
            self._static_files[file] = reply
        return reply

    async def _reply_once(self, queue: Pool | Batches, environ: Environ) -> _Reply:
        """A POST counts even if its client has left. A repeat of one that is under way shares its reply."""
        action = _action_in(environ)
        while first := self._actions_under_way.get(action):
            reply = await asyncio.shield(first)
            # A long body can be read only once, and a search is refused as busy if its client has left.
            if isinstance(reply.body, bytes) and reply.status != HTTPStatus.TOO_MANY_REQUESTS:
                return reply
        self._actions_under_way[action] = asyncio.Future()
        reply = _UNAVAILABLE
        try:
            reply = await self._reply(queue.run(partial(_call_app, self._app, environ)))
        finally:
            self._actions_under_way.pop(action).set_result(reply)
        return reply

    async def _reply(self, work: Awaitable[_Reply]) -> _Reply:
        self._being_answered += 1
        try:
            return await work
        except NotBegun:
            return _UNAVAILABLE
        except Unavailable as error:
            _log.error("A move could not be saved", exc_info=error)
            return _UNAVAILABLE
        finally:
            self._being_answered -= 1

    async def _send(self, reply: _Reply, send: Send) -> None:
        """Raises TimeoutError if the client stops reading a long body."""
        headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in reply.headers]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        self._active_at = time.monotonic()
        if isinstance(reply.body, bytes):
            await send({"type": "http.response.body", "body": reply.body})
            return
        async with aclosing(reply.body.chunks) as chunks:
            async for chunk in chunks:
                async with asyncio.timeout(LONGEST_STALL):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                self._active_at = time.monotonic()
        await send({"type": "http.response.body", "body": b""})


def _environ_of(scope: Any) -> Environ:
    scope["query_string"] = quote_from_bytes(scope["query_string"], safe=string.punctuation).encode()
    # WSGI spells X_Forwarded_For and X-Forwarded-For alike, and a proxy may replace only the second.
    scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    environ: Environ = build_environ(scope, None)  # type: ignore[arg-type, assignment]
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    # Another program on this host may have set a cookie that is not even text.
    environ["HTTP_COOKIE"] = ";".join(filter(str.isascii, environ.get("HTTP_COOKIE", "").split(";")))
    return environ


def _is_refresh(environ: Environ) -> bool:
    """Tells whether a page is fetching a part of itself, other than its board, with no player asking for that."""
    element = environ.get("HTTP_HX_SOURCE")
    return bool(element and not element.endswith("#board") and _FROM_OUTBOX not in environ)


def _action_in(environ: Environ) -> Hashable:
    """Returns a value that only repeats of this POST share. Every action of an outbox has its own id in its body."""
    if _FROM_OUTBOX not in environ:
        return object()
    _, _, boundary = environ.get("CONTENT_TYPE", "").partition("boundary=")  # which a browser picks afresh each time
    body = environ["wsgi.input"].getvalue().replace(boundary.encode("latin-1"), b"")
    return environ["PATH_INFO"], environ["QUERY_STRING"], environ["HTTP_COOKIE"], body


def _static_file_in(environ: Environ) -> Hashable:
    """Returns all that the reply depends on if the request is for a static file, and otherwise None."""
    if environ["REQUEST_METHOD"] != "GET" or not environ["PATH_INFO"].startswith("/static/"):
        return None
    return environ["PATH_INFO"], assets.best_encoding(environ.get("HTTP_ACCEPT_ENCODING"))


def _call_app(app: Flask, environ: Environ) -> _Reply:
    """Runs in a thread. Of a long body, such as a backup, only the start is read now."""
    long_bodies: list[LongBody] = []
    started: list[Any] = []

    def start_response(status: str, headers: Headers, _error: object = None) -> Any:
        started.extend((int(status[:3]), headers))

    response = app({**environ, LONG_BODY: long_bodies}, start_response)
    status, headers = started
    close = getattr(response, "close", lambda: None)
    unread, body = iter(response), b""
    with ExitStack() as cleanup:
        cleanup.callback(close)
        for chunk in unread:
            body += chunk
            if len(body) >= _LONG:
                cleanup.pop_all()
                return _Reply(status, headers, LongBody(_chunks(body, unread), close))
    return _Reply(status, headers, long_bodies[0] if long_bodies else body)


async def _chunks(start: bytes, unread: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
    yield start
    while (chunk := await asyncio.to_thread(next, unread, None)) is not None:
        yield chunk
