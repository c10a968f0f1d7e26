"""The queues in which requests wait for a thread. Few run at once, since Python's threads slow each other down.

Threads have no priorities, and one that calls the database loses the interpreter to whichever other is running. So the
only way to put work first is to keep other work from beginning.
"""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_WAIT = 30  # seconds for a place in a pool, which lets 10,000 streams all come back after a restart
LARGEST_BATCH = 32  # the first of a batch waits for the last
LATE = 0.05  # seconds of backlog; with less, a queue may only be waiting for the disk
SHARE = 0.04  # of the time, for a pool that is giving way
_LONGEST_REST = 2  # seconds, however long the work before it took
_LOOK_EVERY = 0.02  # seconds
_MOST_THREADS = 500  # in a pool, nearly all for work that has stepped aside

_this_thread = threading.local()


class NotBegun(Exception):
    """The work was dropped from its queue."""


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
    """Runs a few pieces of work at a time, in the order in which they came.

    While a queue that it `gives_way_to` is late, it rests after each piece, and so takes only its share of the
    time. It saves up the share that it does not use, to at most `burst` seconds of work.
    """

    def __init__(self, places: int, gives_way_to: Sequence[Queue] = (), burst: float = 0) -> None:
        super().__init__()
        self._places = asyncio.Semaphore(places)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "request")
        self._gives_way_to, self._burst = gives_way_to, burst
        self._rests_until = -math.inf

    async def run(self, work: Callable[[], T], has_left: Callable[[], bool] = lambda: False) -> T:
        """Raises NotBegun if the work's turn does not come in time, or if whoever asked has left by then."""
        loop, place_is_free = asyncio.get_running_loop(), asyncio.Event()

        def in_thread(is_out_of_turn: bool) -> T:
            _this_thread.free_place = lambda: loop.call_soon_threadsafe(place_is_free.set)
            with self._resting_afterwards() if is_out_of_turn else nullcontext():
                return work()

        with self._in_backlog(in_thread):
            async with self._place(has_left):
                result = loop.run_in_executor(self._threads, in_thread, self._is_giving_way())
                result.add_done_callback(lambda _: place_is_free.set())
                await place_is_free.wait()
        return await result

    @asynccontextmanager
    async def _place(self, has_left: Callable[[], bool]) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(LONGEST_WAIT) as patience, self._places:
                while time.monotonic() < self._rests_until and self._is_giving_way() and not has_left():
                    await asyncio.sleep(_LOOK_EVERY)
                if has_left():
                    raise NotBegun
                patience.reschedule(None)
                yield
        except TimeoutError:
            raise NotBegun from None

    def _is_giving_way(self) -> bool:
        return any(queue.backlog() > LATE for queue in self._gives_way_to)

    @contextmanager
    def _resting_afterwards(self) -> Iterator[None]:
        """Work is charged for its part of the time that passes, since the process may not have a core to itself."""
        began, own_before, all_before = time.monotonic(), time.thread_time(), time.process_time()
        try:
            yield
        finally:
            own, of_all, now = time.thread_time() - own_before, time.process_time() - all_before, time.monotonic()
            part = own / of_all if own < of_all else 1
            rest = (now - began) * part / SHARE
            rest_begins = max(self._rests_until, now - self._burst / SHARE)
            self._rests_until = min(rest_begins + rest, now + _LONGEST_REST)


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
