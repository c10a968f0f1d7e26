"""Runs slow searches in other processes, so that they never hold up a move. Players take turns at them."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from webapp.errors import Busy
from webapp.queues import step_aside

T = TypeVar("T")

MOST_WAITING = 200  # in one lane; each occupies a thread of the server
MOST_FOR_ONE_PLAYER = 4
RETRY_WITHIN = 2.5  # seconds; a page that has given up on a request sends it again within this
_LOOK_EVERY = 0.1  # seconds, at whether anyone still waits


class Asker(Protocol):
    @property
    def token(self) -> str: ...

    @property
    def has_left(self) -> Callable[[], bool]: ...


@dataclass(eq=False)
class _Ticket:
    asker: Asker
    search: Callable[..., Any]
    arguments: tuple[Any, ...]
    is_superseded: bool = False

    @property
    def is_wanted(self) -> bool:
        return not (self.is_superseded or self.asker.has_left())


class Searches:
    """Searches run in two lanes of one process each, which are started at first use.

    A lane's process remembers what it has searched. The quick lane is for problems that are known to be small,
    so that they do not wait behind someone's huge one.
    """

    def __init__(self) -> None:
        self._quick, self._slow = _Lane(), _Lane()

    def run(
        self, asker: Asker, search: Callable[..., T], *arguments: Any, quick: bool = False, supersedes: bool = False
    ) -> T:
        """With `supersedes`, the asker no longer wants their earlier searches of the same kind."""
        step_aside()
        ticket = _Ticket(asker, search, arguments)
        if supersedes:
            self._quick.supersede(ticket)
            self._slow.supersede(ticket)
        found: T = (self._quick if quick else self._slow).run(ticket)
        return found

    def close(self) -> None:
        self._quick.stop_process()
        self._slow.stop_process()


class _Lane:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[_Ticket] = []
        self._running: _Ticket | None = None
        self._seconds_had: dict[str, float] = {}  # by each player, since the lane was last idle
        self._executor: ProcessPoolExecutor | None = None
        self._process_id = 0

    def run(self, ticket: _Ticket) -> Any:
        self._wait_for_turn(ticket)
        began = time.monotonic()
        try:
            return self._search(ticket)
        finally:
            with self._changed:
                token = ticket.asker.token
                self._seconds_had[token] = self._seconds_had.get(token, 0) + time.monotonic() - began
                self._running = None
                self._start_next()

    def supersede(self, newer: _Ticket) -> None:
        with self._changed:
            for ticket in self._tickets_of(newer.asker):
                if ticket.search == newer.search and ticket.arguments != newer.arguments:
                    ticket.is_superseded = True

    def stop_process(self) -> None:
        executor, self._executor = self._executor, None
        if executor:
            if self._process_id:
                with suppress(OSError):  # it has died already
                    os.kill(self._process_id, signal.SIGTERM)
            executor.shutdown(cancel_futures=True)

    def _tickets_of(self, asker: Asker) -> list[_Ticket]:
        return [each for each in (self._running, *self._waiting) if each and each.asker.token == asker.token]

    def _wait_for_turn(self, ticket: _Ticket) -> None:
        with self._changed:
            own = sum(each.is_wanted for each in self._tickets_of(ticket.asker))
            if len(self._waiting) >= MOST_WAITING or own >= MOST_FOR_ONE_PLAYER:
                raise _busy()
            self._waiting.append(ticket)
            if not self._running:
                self._start_next()
            while self._running is not ticket:
                if not ticket.is_wanted:
                    self._waiting.remove(ticket)
                    raise _busy()
                self._changed.wait(_LOOK_EVERY * 5)

    def _start_next(self) -> None:
        """Whoever has had least of the lane goes next, and then whoever asked first."""
        wanted = [ticket for ticket in self._waiting if ticket.is_wanted]
        self._running = min(wanted, key=lambda ticket: self._seconds_had.get(ticket.asker.token, 0), default=None)
        if self._running:
            self._waiting.remove(self._running)
        else:
            self._seconds_had.clear()
        self._changed.notify_all()

    def _search(self, ticket: _Ticket) -> Any:
        try:
            future = self._started_executor().submit(ticket.search, *ticket.arguments)
            last_wanted = time.monotonic()
            while True:
                with suppress(TimeoutError):
                    return future.result(_LOOK_EVERY)
                if ticket.is_wanted or self._is_asked_again(ticket):
                    last_wanted = time.monotonic()
                elif time.monotonic() - last_wanted > RETRY_WITHIN:
                    break
        except BrokenExecutor:
            self._process_id = 0
        self.stop_process()
        raise _busy()

    def _is_asked_again(self, ticket: _Ticket) -> bool:
        """The process will remember this search, and so answer the other at once."""
        with self._changed:
            return any((each.search, each.arguments) == (ticket.search, ticket.arguments) for each in self._waiting)

    def _started_executor(self) -> ProcessPoolExecutor:
        if not self._executor:
            self._process_id = 0
            self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            self._process_id = self._executor.submit(os.getpid).result()
        return self._executor


def _busy() -> Busy:
    return Busy("The site is working on a lot of puzzles just now. Try again in a moment.")


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides when to stop
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
