"""Fetches a page's elements when they are due, as `live.js` does. Times are in seconds."""

import asyncio
import math
import random
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from benchmarks.simulated import markup
from benchmarks.simulated.connection import READ_TIMEOUT, Patience
from benchmarks.simulated.markup import Fetcher
from benchmarks.simulated.stream import Stream
from benchmarks.simulated.wire import Request

if TYPE_CHECKING:
    from benchmarks.simulated.page import Page

TICK = 1
POLL = (2, 3)
OVERDUE = 2.5
OVERDUE_BESIDE_THE_BOARD = 7.5
AFTER_OUTAGE = (1, 3)
LONG_SEARCH = 30

BOARD = "section#board"
_FOR_THE_BOARD = Patience(longest_timeout=READ_TIMEOUT)
_FOR_THE_REST = Patience(math.inf, READ_TIMEOUT, READ_TIMEOUT)


def _next_poll() -> float:
    return time.monotonic() + random.uniform(*POLL)


@dataclass
class _Element:
    shown: Fetcher
    due_at: float = math.inf  # whatever the stream says
    poll_at: float = field(default_factory=_next_poll)  # if the stream is silent
    asked_at: float | None = None  # while it is being fetched
    was_asked_for_news: bool = False


class Live:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self._elements: dict[str, _Element] = {}  # by source
        self._stream = Stream(page.browser.wire, page.tasks, self._hear, page.browser.line.note_busy)
        self._was_silent = False
        self._downtime: str | None = None
        page.tasks.start(self._keep_ticking())

    @property
    def fetchers(self) -> list[Fetcher]:
        return [element.shown for element in self._elements.values()]

    def is_at_rest(self) -> bool:
        elements = self._elements.values()
        is_heard = self._stream.has_spoken or not any(element.shown.topic for element in elements)
        return is_heard and not any(element.asked_at or self._has_news(element) for element in elements)

    def is_cut_off(self) -> bool:
        return any(map(self._is_left_behind, self._elements.values()))

    def take(self, text: str, instead_of: str | None = None) -> None:
        """Takes in a whole page, or the reply that replaces one element."""
        fresh = {fetcher.source: fetcher for fetcher in markup.fetchers_in(text)}
        if instead_of not in fresh:
            self._elements.pop(instead_of, None)
        for source, fetcher in fresh.items():
            if not fetcher.trigger.startswith("refresh"):
                self._page.tasks.start(self._load(fetcher))
            elif source not in self._elements:
                self._elements[source] = _Element(fetcher, due_at=_after(fetcher.seconds_of("every")))
            elif fetcher.pulse >= self._elements[source].shown.pulse:  # replies can overtake each other
                self._elements[source].shown = fetcher
        self._check()

    async def _keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self._check()

    def _hear(self) -> None:
        has_stood_still = self._downtime not in (None, self._stream.downtime)
        for element in self._elements.values():
            if self._was_silent:
                element.due_at = 0
            elif has_stood_still and element.shown.has_running_clock:
                element.due_at = min(element.due_at, _after(random.uniform(*AFTER_OUTAGE)))
        self._was_silent, self._downtime = False, self._stream.downtime
        self._check()

    def _check(self) -> None:
        self._stream.follow([fetcher.topic for fetcher in self.fetchers if fetcher.topic])
        is_silent, now = self._stream.is_silent(), time.monotonic()
        self._was_silent |= is_silent
        for element in self._elements.values():
            is_polled = is_silent and element.shown.topic and now > element.poll_at
            if not element.asked_at and (now >= element.due_at or is_polled or self._has_news(element)):
                element.asked_at, element.was_asked_for_news = now, self._has_news(element)
                element.due_at = _after(element.shown.seconds_of("every"))
                self._stream.versions.pop(element.shown.topic, None)
                self._page.tasks.start(self._refresh(element))
        self._page.wake()

    def _has_news(self, element: _Element) -> bool:
        return self._stream.versions.get(element.shown.topic, element.shown.pulse) != element.shown.pulse

    def _is_left_behind(self, element: _Element) -> bool:
        waited = time.monotonic() - element.asked_at if element.asked_at else 0
        if self._stream.is_silent():
            return waited > OVERDUE
        has_news = element.was_asked_for_news or self._has_news(element)
        return has_news and waited > (OVERDUE if element.shown.source == BOARD else OVERDUE_BESIDE_THE_BOARD)

    async def _refresh(self, element: _Element) -> None:
        source = element.shown.source
        text = await self._fetch(element.shown, source, _FOR_THE_BOARD if source == BOARD else _FOR_THE_REST)
        element.asked_at, element.poll_at = None, _next_poll()
        self._page.swap(text, source)

    async def _load(self, fetcher: Fetcher) -> None:
        """Fetches what loads only once, such as the bot's score in a result."""
        await asyncio.sleep(fetcher.seconds_of("delay") or 0)
        self.take(await self._fetch(fetcher, fetcher.source, Patience(LONG_SEARCH, LONG_SEARCH)))

    async def _fetch(self, fetcher: Fetcher, target: str, patience: Patience) -> str:
        request = Request("GET", fetcher.url, self._page.htmx_headers(fetcher.source, target))
        reply = await self._page.browser.line.fetch_until_answered(request, patience)
        assert reply.status == 200, f"{fetcher.url} answered {reply.status}"
        return reply.text


def _after(seconds: float | None) -> float:
    return time.monotonic() + seconds if seconds else math.inf
