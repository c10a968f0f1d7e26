"""HTTP/1.1 over connections that stay open. A full client would take more processor time than the site does."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Mapping
from ssl import SSLContext
from typing import NamedTuple
from urllib.parse import urlsplit

import brotli

LOST = (ConnectionError, asyncio.IncompleteReadError)
_MOST_CONNECTIONS = 5  # a browser has six to a host, and keeps one for its stream


class Address(NamedTuple):
    url: str
    tls: SSLContext | None = None


class Request(NamedTuple):
    method: str
    path: str
    headers: Mapping[str, str]
    body: str = ""


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]  # by names in lower case
    text: str


class _Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def read_head(self) -> tuple[int, dict[str, str]]:
        first, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        fields = (line.partition(":") for line in lines)
        return int(first.split()[1]), {name.lower(): value.strip() for name, _, value in fields}

    async def read_body(self, headers: Mapping[str, str]) -> AsyncIterator[bytes]:
        if headers.get("transfer-encoding") != "chunked":
            yield await self.reader.readexactly(int(headers.get("content-length", 0)))
            return
        while size := int(await self.reader.readuntil(b"\r\n"), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readexactly(2)

    def hang_up(self) -> None:
        self.writer.transport.abort()


class Wire:
    """Holds one browser's connections and its cookie."""

    def __init__(self, address: Address, cookie: str = "") -> None:
        self._url, self._tls, self.cookie = urlsplit(address.url), address.tls, cookie
        self._idle: list[_Connection] = []
        self._places = asyncio.Semaphore(_MOST_CONNECTIONS)
        self.sent: list[Request] = []

    async def ask(self, request: Request) -> Reply:
        async with self._places:
            while self._idle:
                try:
                    return await self._ask_on(self._idle.pop(), request)
                except LOST:
                    continue  # the site had closed it, and a browser then tries another
            return await self._ask_on(await self._connect(), request)

    async def stream(self, request: Request) -> AsyncIterator[bytes]:
        """Yields a reply's body as it comes, or nothing if the site is too busy to hold it."""
        connection = await self._connect()
        try:
            self._write(connection, request)
            status, headers = await connection.read_head()
            assert status in (200, 503), f"{request.path} answered {status}"
            if status == 200:
                async for chunk in connection.read_body(headers):
                    yield chunk
        finally:
            connection.hang_up()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().hang_up()

    async def _connect(self) -> _Connection:
        return _Connection(*await asyncio.open_connection(self._url.hostname, self._url.port, ssl=self._tls))

    async def _ask_on(self, connection: _Connection, request: Request) -> Reply:
        try:
            self._write(connection, request)
            status, headers = await connection.read_head()
            body = b"".join([chunk async for chunk in connection.read_body(headers)])
        except BaseException:
            connection.hang_up()  # which is how the site learns that nobody waits for the answer
            raise
        self._idle.append(connection)
        if cookie := headers.get("set-cookie"):
            self.cookie = cookie.partition(";")[0]
        if headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        elif headers.get("content-encoding") == "br":
            body = brotli.decompress(body)
        return Reply(status, headers, body.decode(errors="replace"))

    def _write(self, connection: _Connection, request: Request) -> None:
        if connection.reader.at_eof() or connection.writer.is_closing():
            raise ConnectionResetError
        headers = {"Host": self._url.netloc, "Cookie": self.cookie, **request.headers}
        if request.method == "POST":
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(request.body))}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        connection.writer.write(
            f"{request.method} {request.path} HTTP/1.1\r\n{_OF_EVERY_REQUEST}{lines}\r\n{request.body}".encode()
        )
        self.sent.append(request)


_OF_EVERY_REQUEST = (
    "Accept-Encoding: gzip, deflate, br, zstd\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (X11; CrOS x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36\r\n"
)
