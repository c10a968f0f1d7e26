"""Makes the server stop when its owner expects it to."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import click
from granian.server.common import AbstractServer

from webapp.store.copying import BadCopy
from webapp.store.schema import MigrationFailed

UPGRADE_FAILED = 78  # the exit status after which deploy/asobiba.service does not start the site again


def install(server: AbstractServer[Any]) -> None:
    server.main_loop_interrupt = _WakefulEvent()
    if sys.platform == "win32":
        let_workers_stop_themselves(server)
    else:
        # A terminal that closes sends SIGHUP, which Granian takes for "reload". Under nohup it stays ignored.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(partial(signal.signal, signal.SIGHUP, handler))


def let_workers_stop_themselves(server: AbstractServer[Any]) -> None:
    """On Windows, Granian's request that a worker stop kills it at once, in the middle of its requests.

    The request is not needed there, since Ctrl+C reaches every process of the console. Granian still waits for the
    workers, and kills one that takes too long.
    """
    interrupt = server.signal_handler_interrupt

    def on_ctrl_c(*arguments: object) -> None:
        for worker in server.wrks:
            worker.interrupt_by_parent = True
            worker.terminate = lambda: None
        interrupt(*arguments)  # type: ignore[no-untyped-call]

    server.signal_handler_interrupt = on_ctrl_c  # type: ignore[method-assign]


@contextmanager
def for_good_if_upgrade_fails() -> Iterator[None]:
    """Gives a failed upgrade an exit status of its own. Each new try would back up and migrate the whole database."""
    try:
        yield
    except click.ClickException as error:
        if not isinstance(error.__context__, MigrationFailed | BadCopy):
            raise
        error.show()
        sys.exit(UPGRADE_FAILED)


class _WakefulEvent(threading.Event):
    """On Windows, Python does not notice Ctrl+C during a wait that has no end."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.2):
            pass
        return True
