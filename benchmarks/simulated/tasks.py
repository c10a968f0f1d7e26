import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any


class Tasks:
    """Holds tasks that end together, such as those of one page. An error in any of them ends the whole group."""

    def __init__(self, group: asyncio.TaskGroup) -> None:
        self.group = group
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self.group.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()


async def until(is_so: Callable[[], object], what: str, within: float = 120, every: float = 0.05) -> None:
    """Waits for something whose exact moment does not matter."""
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            while not is_so():
                await asyncio.sleep(every)
            return
    raise AssertionError(f"Waited {within} s in vain for {what}.")
