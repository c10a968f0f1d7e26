"""The queues in which requests wait for a thread. Few run at once, since Python's threads slow each other down."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_WAIT = 30  # seconds for a place in a pool, which lets 10,000 streams all come back after a restart
LARGEST_BATCH = 32  # the first of a batch waits for the last
_MOST_THREADS = 500  # in a pool, nearly all for work that has stepped aside

_this_thread = threading.local()


def step_aside() -> None:
    """Call this before a long wait, such as for a search. The work keeps its thread, but gives up its place."""
    if release := getattr(_this_thread, "release", None):
        release()
    if free_place := getattr(_this_thread, "free_place", None):
        free_place()


@contextmanager
def on_stepping_aside(release: Callable[[], None]) -> Iterator[None]:
    """Within the block, `step_aside` also calls `release`, to give back what must not be held during a long wait."""
    _this_thread.release = release
    try:
        yield
    finally:
        _this_thread.release = None


class Queue:
    """Knows how far behind it is with its work."""

    def __init__(self) -> None:
        self._came_at: dict[object, float] = {}

    def backlog(self) -> float:
        """Returns the age in seconds of the oldest work that is waiting or running, or 0. Any thread may call this."""
        now = time.monotonic()
        return now - min([now, *self._came_at.values()])

    @contextmanager
    def _in_backlog(self, work: object) -> Iterator[None]:
        self._came_at[work] = time.monotonic()
        try:
            yield
        finally:
            del self._came_at[work]


class Pool(Queue):
    """Runs a few pieces of work at a time, in the order in which they came."""

    def __init__(self, places: int) -> None:
        super().__init__()
        self._places = asyncio.Semaphore(places)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "request")

    async def run(self, work: Callable[[], T]) -> T:
        """Raises TimeoutError, with the work not begun, if no place comes free."""
        loop, place_is_free = asyncio.get_running_loop(), asyncio.Event()

        def in_thread() -> T:
            _this_thread.free_place = lambda: loop.call_soon_threadsafe(place_is_free.set)
            return work()

        with self._in_backlog(in_thread):
            async with asyncio.timeout(LONGEST_WAIT) as patience, self._places:
                patience.reschedule(None)
                result = loop.run_in_executor(self._threads, in_thread)
                result.add_done_callback(lambda _: place_is_free.set())
                await place_is_free.wait()
        return await result


class Batches(Queue):
    """Runs all the work that is waiting inside one `with` block, on one thread, and gives no result before it ends."""

    def __init__(self, block: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__()
        self._block = block
        self._waiting: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._run_batches, name="batches", daemon=True).start()

    async def run(self, work: Callable[[], T]) -> T:
        """If the block fails, every piece of work in it raises that error."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._in_backlog(future):
            self._waiting.put((work, future))
            return await future

    def _run_batches(self) -> None:
        while True:
            batch = [self._waiting.get()]
            while len(batch) < LARGEST_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get())
            works, futures = zip(*batch, strict=True)
            try:
                with self._block():
                    outcomes = [_result_or_error(work) for work in works]
            except Exception as error:
                outcomes = [error] * len(batch)
            futures[0].get_loop().call_soon_threadsafe(_settle, futures, outcomes)


def _result_or_error(work: Callable[[], object]) -> object:
    try:
        return work()
    except Exception as error:
        return error


def _settle(futures: tuple[asyncio.Future[Any], ...], outcomes: list[object]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
