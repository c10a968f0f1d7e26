"""Runs slow searches in other processes, so that they never hold up a move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from webapp.errors import Busy

T = TypeVar("T")

MOST_WAITING = 6  # in one lane; each occupies a thread of the server


class Searches:
    """Two lanes of one process each, started at first use.

    A lane's process remembers what it has searched. The quick lane is for problems that are known to be small,
    so that they do not wait behind someone's huge one.
    """

    def __init__(self) -> None:
        self._lanes: dict[bool, ProcessPoolExecutor] = {}
        self._room = {True: threading.Semaphore(MOST_WAITING * 4), False: threading.Semaphore(MOST_WAITING)}
        self._starting = threading.Lock()

    def run(self, search: Callable[..., T], *arguments: Any, quick: bool = False) -> T:
        busy = Busy("The site is working on a lot of puzzles just now. Try again in a moment.")
        if not self._room[quick].acquire(blocking=False):
            raise busy
        try:
            return self._lane(quick).submit(search, *arguments).result()
        except BrokenExecutor:
            self._lanes.pop(quick, None)
            raise busy from None
        finally:
            self._room[quick].release()

    def close(self) -> None:
        while self._lanes:
            self._lanes.popitem()[1].shutdown(cancel_futures=True)

    def _lane(self, quick: bool) -> ProcessPoolExecutor:
        with self._starting:
            if quick not in self._lanes:
                self._lanes[quick] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            return self._lanes[quick]


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides when to stop
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
