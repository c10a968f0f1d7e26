"""Lets all of a server's workers stand in one line, which the process that started them keeps."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.errors import Busy
from webapp.searches.line import Line, Request, Status, busy

LINE_ADDRESS = "ASOBIBA_LINE_ADDRESS"  # `serve` sets it for its workers
_BACKLOG = 512


@contextmanager
def shared(line: Line) -> Iterator[str]:
    """Yields the address for a `RemoteLine`. It is a socket in a folder that no other user can open."""
    with TemporaryDirectory(prefix="asobiba-") as folder, closing(line):
        address, has_closed = str(Path(folder) / "line"), threading.Event()
        with Listener(address, "AF_UNIX", _BACKLOG) as listener:
            threading.Thread(target=_accept, args=(listener, line, has_closed), name="line", daemon=True).start()
            try:
                yield address
            finally:
                has_closed.set()


def _accept(listener: Listener, line: Line, has_closed: threading.Event) -> None:
    while not has_closed.is_set():
        try:
            threading.Thread(target=_answer, args=(listener.accept(), line), daemon=True).start()
        except (OSError, RuntimeError):  # out of files or threads, until some answers have been given
            time.sleep(0.1)


def _answer(connection: Connection, line: Line) -> None:
    with connection, suppress(OSError, EOFError):  # the worker has died
        request, seconds = connection.recv()
        try:
            connection.send(line.join(request) if seconds is None else line.wait(request, seconds))
        except Busy:
            connection.send(None)


class RemoteLine:
    """Stands in for a `Line` that another process keeps."""

    def __init__(self, address: str) -> None:
        self._address = address

    def join(self, request: Request) -> Status:
        return self._ask(request, None)

    def wait(self, request: Request, seconds: float) -> Status:
        return self._ask(request, seconds)

    def close(self) -> None:
        """The line outlives any one worker."""

    def _ask(self, request: Request, seconds: float | None) -> Status:
        try:
            with Client(self._address, "AF_UNIX") as connection:
                connection.send((request, seconds))
                status: Status | None = connection.recv()
        except (OSError, EOFError) as error:
            raise busy() from error
        if not status:
            raise busy()
        return status
