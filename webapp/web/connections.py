"""Cutting clients' connections.

Granian gives an app no way to do it, and keeps a connection for as long as a reply waits to be read. So the socket
is looked for among this process's open files. Windows has no list of those, and there nothing is cut.
"""

import socket
import struct
from contextlib import suppress
from pathlib import Path

_OPEN_FILES = Path("/dev/fd")
_DISCARD_UNSENT = struct.pack("ii", 1, 0)  # a linger time of 0 s


def cut(port: int, client: tuple[str, int] | None = None) -> None:
    """Cuts one client's connection to this process's port, or else every connection to it."""
    for file in _OPEN_FILES.glob("*"):
        with suppress(OSError):  # it is not a connected socket, or has been closed since
            # Borrowed, not duplicated: closing a duplicate of the database's file would drop SQLite's locks.
            connection = socket.socket(fileno=int(file.name))
            try:
                if _is_between(connection, port, client):
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _DISCARD_UNSENT)
                    connection.shutdown(socket.SHUT_RDWR)
            finally:
                connection.detach()


def _is_between(connection: socket.socket, port: int, client: tuple[str, int] | None) -> bool:
    if connection.family not in (socket.AF_INET, socket.AF_INET6):
        return False
    return client in (None, connection.getpeername()[:2]) and connection.getsockname()[1] == port
