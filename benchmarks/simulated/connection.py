"""Repeats a request until the site answers, as `connection.js` does. Times are in seconds."""

import asyncio
import random
import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.simulated.wire import LOST, Reply, Request, Wire

FIRST_PAUSE, PAUSE_AFTER_TIMEOUT, LONGEST_PAUSE = 0.1, 1, 2
LONGEST_RETRY_AFTER = 30
READ_TIMEOUT = 8
BUSY_FOR = 6


class Patience(NamedTuple):
    slow_after: float = 3
    first_timeout: float = 4
    longest_timeout: float = 120


class Line:
    def __init__(self, wire: Wire, on_answer: Callable[[], None]) -> None:
        self._wire, self._on_answer = wire, on_answer
        self._trouble_from: dict[object, float] = {}  # for each request that is under way
        self._busy_until = 0.0

    def note_busy(self) -> None:
        self._busy_until = time.monotonic() + BUSY_FOR

    def is_good(self) -> bool:
        now = time.monotonic()
        return all(now < moment for moment in self._trouble_from.values())

    async def fetch_until_answered(self, request: Request, patience: Patience) -> Reply:
        key, timeout, pause = object(), patience.first_timeout, FIRST_PAUSE
        self._trouble_from[key] = time.monotonic() + patience.slow_after
        try:
            while True:
                is_first_try, retry_after = pause == FIRST_PAUSE, 0
                try:
                    reply = await self._attempt(request, timeout)
                    if reply.status != 503:
                        assert "asobiba-answer" in reply.headers, f"Not the site but a proxy answered {reply.status}"
                        return reply
                    retry_after = min(int(reply.headers.get("retry-after", 0)), LONGEST_RETRY_AFTER)
                except TimeoutError:
                    timeout, pause = min(timeout * 2, patience.longest_timeout), max(pause, PAUSE_AFTER_TIMEOUT)
                except LOST:
                    pass
                if not is_first_try:
                    self._trouble_from[key] = 0
                await asyncio.sleep(retry_after * random.uniform(1, 1.5) or pause * random.uniform(0.5, 1.5))
                pause = min(pause * 2, LONGEST_PAUSE)
        finally:
            del self._trouble_from[key]
            self._on_answer()

    async def _attempt(self, request: Request, timeout: float) -> Reply:
        asking = asyncio.ensure_future(self._wire.ask(request))
        try:
            while not asking.done():
                await asyncio.wait([asking], timeout=timeout)
                if not asking.done() and time.monotonic() >= self._busy_until:
                    raise TimeoutError
            return asking.result()
        finally:
            asking.cancel()

    async def until_reachable(self) -> None:
        ping = Request("GET", "/ping", {"HX-Request": "true"})
        reply = await self.fetch_until_answered(ping, Patience(longest_timeout=READ_TIMEOUT))
        assert reply.status == 204, f"/ping answered {reply.status}"
