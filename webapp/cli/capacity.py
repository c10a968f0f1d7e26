"""How many connections a worker can hold. Each is an open file, and the usual limit on those is far too low."""

import sys
from contextlib import suppress
from typing import NamedTuple

from webapp.live.streams import MOST_STREAMS

_OWN_FILES = 128  # the database, the log, templates and pipes
# A page with a stream keeps a second connection for its moves, and other pages need some too.
FILES_WANTED = 2 * MOST_STREAMS + 1_000 + _OWN_FILES


class Capacity(NamedTuple):
    connections: int  # idle ones included
    streams: int


def claim() -> Capacity:
    """Raises this process's limit on open files as far as is wanted and allowed."""
    files = _allow_files(FILES_WANTED)
    connections = max(files - _OWN_FILES, files // 2)
    # Streams never end by themselves, so they must not be able to take every connection.
    return Capacity(connections, min(MOST_STREAMS, connections * 2 // 3))


def _allow_files(wanted: int) -> int:
    if sys.platform == "win32":  # where sockets are not counted
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    while wanted > soft:
        with suppress(ValueError, OSError):  # macOS has a further limit, which it does not report here
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
        wanted = max(soft, wanted * 3 // 4)
    return wanted
