"""A worker's full number of event streams, through a real nginx with `deploy/nginx.conf`. It takes another number."""

import sys
import tempfile
from pathlib import Path

from tests.nginx import Nginx, streams_told_of_a_move
from tests.server import Server
from webapp.cli import capacity
from webapp.live.streams import MOST_STREAMS

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else MOST_STREAMS
    capacity.claim()  # for this end of the streams
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), "--workers", "1", ASOBIBA_PROXIES="1") as server,
        Nginx(Path(folder), server.url, processes="auto") as nginx,
    ):
        told = streams_told_of_a_move(nginx, server.url, count)
        status = nginx.ask("/").getresponse().status
    print(f"{told:,} of {count:,} streams were told of a move. With them open, the home page answered {status}.")
    sys.exit(told < count or status != 200)
