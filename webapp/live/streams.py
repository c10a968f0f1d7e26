"""Wakes this process's event streams when their games change. A waiting stream holds no database connection."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing

from webapp.errors import Busy
from webapp.store import signals
from webapp.store.database import Database, Unavailable

MOST_STREAMS = 1_500  # in one process
HEARTBEAT = 15  # seconds; a write is the only way to learn that a client has gone


class Stream:
    """A game's pulse each time that it rises, and None after each quiet spell."""

    def __init__(self, events: "Events", slug: str, since: int) -> None:
        self.slug = slug
        self._events, self._sent, self._latest = events, since, since
        self._woken = threading.Event()

    def tell(self, pulse: int) -> None:
        self._latest = max(self._latest, pulse)
        self._woken.set()

    def __iter__(self) -> Iterator[int | None]:
        while not self._events.closed.is_set():
            if not self._woken.wait(HEARTBEAT):
                yield None
            self._woken.clear()
            if self._latest > self._sent:
                self._sent = self._latest
                yield self._sent

    def close(self) -> None:
        self._events.forget(self)


class Events:
    def __init__(self, database: Database) -> None:
        self.closed = threading.Event()
        self._database = database
        self._streams: dict[str, set[Stream]] = {}
        self._count = 0
        self._lock = threading.Lock()
        self._nudged = threading.Event()
        self._relay = threading.Thread(target=self._relay_signals, daemon=True)

    def open(self, slug: str, since: int) -> Stream:
        with self._lock:
            if self._count >= MOST_STREAMS:
                raise Busy("Too many games are being watched just now.")
            if self._relay.ident is None:
                self._relay.start()
            self._streams.setdefault(slug, set()).add(stream := Stream(self, slug, since))
            self._count += 1
        self.nudge()
        return stream

    def forget(self, stream: Stream) -> None:
        with self._lock:
            if stream in (others := self._streams.get(stream.slug, set())):
                others.remove(stream)
                self._count -= 1
                if not others:
                    del self._streams[stream.slug]

    def nudge(self) -> None:
        """Saves the wait for the next poll after a change made in this process."""
        self._nudged.set()

    def close(self) -> None:
        self.closed.set()
        self.nudge()
        for slug in self._watched():
            self._tell(slug, -1)

    def _watched(self) -> list[str]:
        with self._lock:
            return list(self._streams)

    def _tell(self, slug: str, pulse: int) -> None:
        with self._lock:
            for stream in self._streams.get(slug, ()):
                stream.tell(pulse)

    def _relay_signals(self) -> None:
        while not self.closed.is_set():
            try:
                with closing(signals.receive(self._database, self._watched, self._nudged)) as batches:
                    while not self.closed.is_set():
                        for slug, pulse in next(batches):
                            self._tell(slug, pulse)
            except Unavailable as error:
                logging.getLogger(__name__).warning("Waiting for the database: %s", error)
                self.closed.wait(1)
