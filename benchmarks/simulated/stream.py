"""A page's one event stream. Times are in seconds."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from urllib.parse import urlencode

from benchmarks.simulated.tasks import Tasks
from benchmarks.simulated.wire import LOST, Request, Wire

HEARTBEAT = 2
LATE = 2.5
RECONNECT = (10, 15)

_HEADERS = {"Accept": "text/event-stream", "Cache-Control": "no-cache"}


class Stream:
    def __init__(self, wire: Wire, tasks: Tasks, on_event: Callable[[], None], on_busy: Callable[[], None]) -> None:
        self._wire, self._tasks, self._on_event, self._on_busy = wire, tasks, on_event, on_busy
        self._topics: Sequence[str] = ()
        self._listening: asyncio.Task[None] | None = None
        self._heartbeat = self._heard_at = self._reconnect_at = 0.0
        self.versions: dict[str, int] = {}  # by topic, until they have been acted on
        self.downtime: str | None = None  # as the last event gave it
        self.has_spoken = False

    def is_silent(self) -> bool:
        return bool(self._topics) and time.monotonic() - self._heard_at > self._heartbeat + LATE

    def follow(self, topics: Sequence[str]) -> None:
        """Keeps the stream that is open, if it has all of these topics and is not dead."""
        if not set(topics) <= set(self._topics) or (self._topics and not topics):
            self._connect(topics)
            self._heard_at = time.monotonic()  # a new stream has its turn before the page polls
        elif self.is_silent() and time.monotonic() > self._reconnect_at:
            self._connect(topics)

    def _connect(self, topics: Sequence[str]) -> None:
        if self._listening:
            self._listening.cancel()
        self._topics, self._heartbeat, self.has_spoken = topics, HEARTBEAT, False
        self._reconnect_at = time.monotonic() + random.uniform(*RECONNECT)
        self._listening = self._tasks.start(self._listen()) if topics else None

    async def _listen(self) -> None:
        request = Request("GET", f"/events?{urlencode({'topic': self._topics}, doseq=True)}", _HEADERS)
        while True:
            unread, retry = "", None
            with suppress(*LOST):
                async with aclosing(self._wire.stream(request)) as chunks:
                    async for chunk in chunks:
                        *events, unread = (unread + chunk.decode()).split("\n\n")
                        for event in events:
                            fields = {name: value.strip() for name, value in _fields_of(event)}
                            retry = fields.get("retry", retry)
                            if fields.get("event") == "busy":
                                self._on_busy()
                            elif "data" in fields:
                                self._hear(fields)
            self._heard_at = 0
            if not retry:
                return  # a browser gives up on a stream that was refused
            await asyncio.sleep(int(retry) / 1000)

    def _hear(self, fields: dict[str, str]) -> None:
        if fields.get("event") == "alive":
            self._heartbeat = float(fields["data"] or HEARTBEAT)
        else:
            topic, version = fields["data"].split()
            self.versions[topic] = int(version)
        self._heard_at, self.downtime, self.has_spoken = time.monotonic(), fields.get("id"), True
        self._on_event()


def _fields_of(event: str) -> list[tuple[str, str]]:
    return [line.partition(":")[::2] for line in event.splitlines()]
