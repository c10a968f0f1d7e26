"""Wakes this process's streams when their topics change. A waiting stream holds no thread and no connection."""

import asyncio
import threading
import time
from collections.abc import Mapping
from typing import NamedTuple

from webapp.errors import Busy
from webapp.live import topics
from webapp.store.database import Database

MOST_STREAMS = 10_000  # in one process
HEARTBEAT = 2  # seconds; a page that hears nothing for longer knows that its line has gone quiet
_MOST_HEARTBEATS = 500  # a second; with more streams than that allows, each hears less often
_DEAF_AFTER = 3  # seconds without word from the database


class Change(NamedTuple):
    topic: str
    version: int


class Heartbeat(NamedTuple):
    """Promises that a change would have been heard."""

    next_in: float  # seconds


class Stream:
    __slots__ = ("_latest", "_next_heartbeat_in", "_sent", "_streams", "_woken", "topics")

    def __init__(self, streams: "Streams", known: Mapping[str, int]) -> None:
        self.topics = tuple(known)
        self._streams = streams
        self._sent = dict(known)
        self._latest = dict(known)
        self._next_heartbeat_in: float = HEARTBEAT
        self._woken: asyncio.Future[bool] | None = None  # with whether it is time for a heartbeat

    def wake(self) -> None:
        """Any thread may call this."""
        if (woken := self._woken) and not woken.get_loop().is_closed():
            woken.get_loop().call_soon_threadsafe(_settle, woken, False)

    def tell(self, topic: str, version: int) -> None:
        self._latest[topic] = max(self._latest[topic], version)
        self.wake()

    async def next(self) -> Change | Heartbeat | None:
        """Waits for a change or the next heartbeat. It returns None once the server is stopping."""
        loop = asyncio.get_running_loop()
        while True:
            # Made before the topics are looked at, so that no change can fall between the two.
            woken = self._woken = loop.create_future()
            if self._streams.closed:
                return None
            for topic in self.topics:
                if self._latest[topic] > self._sent[topic]:
                    self._sent[topic] = self._latest[topic]
                    return Change(topic, self._sent[topic])
            timer = loop.call_later(self._next_heartbeat_in, _settle, woken, True)
            is_time_for_heartbeat = await woken
            timer.cancel()
            if is_time_for_heartbeat and self._streams.hearing:
                self._next_heartbeat_in = self._streams.between_heartbeats
                return Heartbeat(self._next_heartbeat_in)

    def close(self) -> None:
        self._streams.forget(self)


def _settle(woken: asyncio.Future[bool], is_time_for_heartbeat: bool) -> None:
    if not woken.done():
        woken.set_result(is_time_for_heartbeat)


class Streams:
    def __init__(self, database: Database) -> None:
        self.closed = False
        self.most = MOST_STREAMS
        self._database = database
        self._open: set[Stream] = set()
        self._by_topic: dict[str, set[Stream]] = {}
        self._lock = threading.Lock()
        self._batches: topics.Batches | None = None
        self._heard_at = time.monotonic()

    @property
    def hearing(self) -> bool:
        return time.monotonic() - self._heard_at < _DEAF_AFTER

    @property
    def between_heartbeats(self) -> float:
        return max(HEARTBEAT, len(self._open) // _MOST_HEARTBEATS)

    def open(self, known: Mapping[str, int]) -> Stream:
        """`known` has the version of each topic that the page need not be told of."""
        stream = Stream(self, known)
        with self._lock:
            if len(self._open) >= self.most:
                raise Busy("Too many games are being watched just now. Try again in a moment.")
            self._open.add(stream)
            for topic in stream.topics:
                self._by_topic.setdefault(topic, set()).add(stream)
        try:
            # Read after the stream has opened, so that no change can fall between the two.
            self._database.end_shared_read()
            self._tell(topics.versions_of(self._database, stream.topics))
        except BaseException:
            stream.close()
            raise
        return stream

    def watched(self) -> list[str]:
        with self._lock:
            return list(self._by_topic)

    def forget(self, stream: Stream) -> None:
        with self._lock:
            if stream not in self._open:
                return
            self._open.remove(stream)
            for topic in stream.topics:
                self._by_topic[topic].remove(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def relay(self) -> None:
        """Waits a second at most for changes, and passes them on. After an error, the next call connects again."""
        batches = self._batches or topics.receive(self._database, self.watched)
        self._batches = None
        self._tell(next(batches))
        self._batches = batches
        self._heard_at = time.monotonic()

    def close(self) -> None:
        """Ends every stream. It takes no lock, so a signal handler may call it."""
        self.closed = True
        for stream in self._open.copy():
            stream.wake()

    def _tell(self, versions: topics.Versions) -> None:
        with self._lock:
            for topic, version in versions.items():
                for stream in self._by_topic.get(topic, ()):
                    stream.tell(topic, version)
