"""What each of the server's worker processes runs: the app, and the threads around it."""

import multiprocessing
import os
import signal
import socket
import threading
from functools import partial
from multiprocessing.util import Finalize

from flask import Flask

from webapp.games.registry import GAMES
from webapp.matches import online
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.database import Database
from webapp.web.app import create_app


def load() -> Flask:
    settings = Settings.read()
    site = Site(Database(settings.database_url), GAMES)
    # The server sets its own signal handlers later, but Python also writes each signal to this socket.
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    for job in (_stop_with_parent, partial(online.sweep_forever, site), partial(_end_streams, signals, site)):
        threading.Thread(target=job, daemon=True).start()
    # After the last request, and before multiprocessing waits for child processes that nobody has told to stop.
    Finalize(None, site.searches.close, exitpriority=100)
    return create_app(settings, site)


def _end_streams(signals: socket.socket, site: Site) -> None:
    """A stopping server waits for requests in flight, and a stream would never end by itself."""
    while signals.recv(1)[0] not in (signal.SIGTERM, signal.SIGINT):
        pass
    site.events.close()


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
