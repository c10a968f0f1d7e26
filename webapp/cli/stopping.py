"""Makes the server stop when its owner expects it to."""

import signal
import sys
import threading
from functools import partial
from typing import Any

from granian.server.common import AbstractServer


def install(server: AbstractServer[Any]) -> None:
    server.main_loop_interrupt = _WakefulEvent()
    if sys.platform != "win32":
        # A terminal that closes sends SIGHUP, which Granian takes for "reload". Under nohup it stays ignored.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(partial(signal.signal, signal.SIGHUP, handler))


class _WakefulEvent(threading.Event):
    """On Windows, Python does not notice Ctrl+C during a wait that has no end."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.2):
            pass
        return True
