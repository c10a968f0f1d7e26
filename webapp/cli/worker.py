"""What each of the server's worker processes runs: the app, and the threads around it."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from functools import partial
from multiprocessing.util import Finalize
from types import FrameType

from webapp import logs
from webapp.assembly import open_site, start_jobs
from webapp.cli import capacity
from webapp.searches.asking import Searches
from webapp.searches.sharing import LINE_ADDRESS, RemoteLine
from webapp.settings import Settings
from webapp.site import Site
from webapp.web.app import create_app
from webapp.web.asgi import Front


def load() -> Front:
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the server hears it too, and lets requests finish
    settings = Settings.read()
    logs.start(settings.instance)
    site = open_site(settings)
    if address := os.environ.get(LINE_ADDRESS):
        site.searches = Searches(RemoteLine(address))
    site.streams.most = capacity.claim().streams  # fewer where the system allows few open files
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    # After the last request, and before multiprocessing waits for child processes that nobody has told to stop.
    Finalize(None, site.searches.close, exitpriority=100)
    front: Front = Front(create_app(settings, site), site.database, lambda: _start(site, front))
    site.move_backlog, site.is_busy = front.move_backlog, front.is_busy
    return front


def _start(site: Site, front: Front) -> None:
    _tune_python()
    start_jobs(site)
    loop = asyncio.get_running_loop()

    def wind_down(servers_handler: object, number: int, frame: FrameType | None) -> None:
        """A stopping server waits for requests in flight, and a stream or an unread reply would never end."""
        site.streams.close()
        loop.call_soon_threadsafe(front.cut_stalled_clients)
        if callable(servers_handler):
            servers_handler(number, frame)

    stop_signals = [signal.SIGTERM, signal.SIGINT]
    if sys.platform == "win32":
        stop_signals.append(signal.SIGBREAK)
    for number in stop_signals:
        signal.signal(number, partial(wind_down, signal.getsignal(number)))


def _tune_python() -> None:
    gc.freeze()  # what is loaded by now stays, and looking through it again would hold up every request
    gc.set_threshold(10_000)
    sys.setswitchinterval(0.003)  # a move waits this long for a busy thread after each call to the database


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)  # on Windows, `os.kill` would run no handler
