"""Lets only a few requests run at a time, since Python's threads slow each other down when many compete.

A turn lasts until its request ends, or for a moment at most. A request that takes longer is probably waiting, for a
search or a lock, so it keeps its thread and the next one is let in beside it.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

T = TypeVar("T")

LONGEST_TURN = 0.1  # seconds


class Turns:
    def __init__(self, threads: Executor, at_once: int) -> None:
        self._threads = threads
        self._free = asyncio.Semaphore(at_once)

    async def run(self, work: Callable[[], T], when_slow: Callable[[], None]) -> T:
        """Runs `work` in a thread. `when_slow` is called if it outlasts its turn."""
        await self._free.acquire()
        loop = asyncio.get_running_loop()
        has_turn = True

        def end_turn_early() -> None:
            nonlocal has_turn
            has_turn = False
            self._free.release()
            when_slow()

        timer = loop.call_later(LONGEST_TURN, end_turn_early)
        try:
            return await loop.run_in_executor(self._threads, work)
        finally:
            timer.cancel()
            if has_turn:
                self._free.release()
