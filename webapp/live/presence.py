"""Tells whose pages are open. A page shows that by holding a stream of its topic, or by being fetched.

Each process keeps this in memory, so that no page has to write. The jobs of rooms and seeks store it in batches.
"""

import threading
from collections import defaultdict
from collections.abc import Callable

from webapp.live.streams import Streams
from webapp.live.topics import kind_of

_STREAMS_COUNT_EVERY = 2_000  # milliseconds
KEPT_FOR = 180_000  # milliseconds, for a page that can hold no stream


class Presence:
    def __init__(self, streams: Streams, now: Callable[[], int]) -> None:
        self._streams, self._now = streams, now
        self._seen_at: dict[str, dict[str, int]] = defaultdict(dict)  # by kind, and then by topic
        self._kept_until: dict[str, int] = {}  # by topic
        self._streams_counted_at: dict[str, int] = defaultdict(int)  # by kind
        self._lock = threading.Lock()

    def note(self, topic: str) -> None:
        """Notes that a page which follows the topic has just been fetched."""
        with self._lock:
            self._seen_at[kind_of(topic)][topic] = self._now()
            self._kept_until.pop(topic, None)

    def keep(self, topic: str) -> None:
        """Takes a page without JavaScript to be open for a while, or until its player fetches another."""
        with self._lock:
            self._kept_until[topic] = self._now() + KEPT_FOR

    def take(self, kind: str) -> dict[str, int]:
        """Returns the topics of one kind whose pages were open since the last call, each with the latest time."""
        with self._lock:
            seen_at, now = self._seen_at.pop(kind, {}), self._now()
            if now - self._streams_counted_at[kind] >= _STREAMS_COUNT_EVERY:
                self._streams_counted_at[kind] = now
                self._kept_until = {topic: until for topic, until in self._kept_until.items() if until > now}
                open_topics = [*self._streams.watched(), *self._kept_until]
                seen_at |= {topic: now for topic in open_topics if kind_of(topic) == kind}
        return seen_at
