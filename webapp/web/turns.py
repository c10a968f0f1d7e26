"""Runs requests one after another on very few threads, since Python's threads slow each other down.

A request that outlasts its turn is probably waiting, for a search or a lock. It keeps its thread, and a new thread
goes on with the queue.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_TURN = 0.05  # seconds
MOST_SLOW_REQUESTS = 500


@dataclass(eq=False)
class _Request:
    work: Callable[[], Any]
    when_slow: Callable[[], None]
    answer: Future[Any] = field(default_factory=Future)


class Turns:
    def __init__(self, threads: int) -> None:
        self._queue: SimpleQueue[_Request] = SimpleQueue()
        self._lock = threading.Lock()
        self._turn_began: dict[_Request, float] = {}
        self._slow: set[_Request] = set()
        self._unanswered = 0
        self._is_watching = False
        for _ in range(threads):
            self._start_thread()

    async def run(self, work: Callable[[], T], when_slow: Callable[[], None]) -> T:
        """Runs `work` in a thread. `when_slow` is called, on the event loop, if it outlasts its turn."""
        request = _Request(work, when_slow)
        self._queue.put(request)
        self._unanswered += 1
        if not self._is_watching:
            self._watch()
        try:
            answer: T = await asyncio.wrap_future(request.answer)
            return answer
        finally:
            self._unanswered -= 1

    def _start_thread(self) -> None:
        threading.Thread(target=self._serve, name="request", daemon=True).start()

    def _serve(self) -> None:
        while self._kept_its_turn(self._queue.get()):
            pass

    def _kept_its_turn(self, request: _Request) -> bool:
        if not request.answer.set_running_or_notify_cancel():
            return True
        with self._lock:
            self._turn_began[request] = time.monotonic()
        try:
            request.answer.set_result(request.work())
        except BaseException as error:
            request.answer.set_exception(error)
        with self._lock:
            self._slow.discard(request)
            return self._turn_began.pop(request, None) is not None

    def _watch(self) -> None:
        with self._lock:
            overdue = [each for each, began in self._turn_began.items() if time.monotonic() - began > LONGEST_TURN]
            for request in overdue[: MOST_SLOW_REQUESTS - len(self._slow)]:
                del self._turn_began[request]
                self._slow.add(request)
                self._start_thread()
                if not request.answer.done():
                    request.when_slow()
        self._is_watching = self._unanswered > 0
        if self._is_watching:
            asyncio.get_running_loop().call_later(LONGEST_TURN / 2, self._watch)
