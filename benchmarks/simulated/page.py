"""One loaded page: its board, and the way on that `onward.js` takes. Times are in seconds."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from benchmarks.simulated import markup
from benchmarks.simulated.live import BOARD, Live
from benchmarks.simulated.markup import Board, Fetcher
from benchmarks.simulated.outbox import Move
from benchmarks.simulated.tasks import Tasks

if TYPE_CHECKING:
    from benchmarks.simulated.browser import Browser

RETRY = 0.25
LONGEST_WAIT_FOR_MOVES = 2
LONGEST_WAIT_FOR_PAGE = 10


class Page:
    def __init__(self, browser: "Browser", path: str, text: str) -> None:
        self.browser, self.path, self.tasks = browser, path, Tasks(browser.tasks.group)
        self.board: Board | None = None
        self.on_swap: Callable[[str], None] = lambda _text: None
        self._changed = asyncio.Event()
        self._is_leaving = False
        self._live = Live(self)
        self.swap(text)

    @property
    def status(self) -> str | None:
        return self.board.status if self.board else None

    def pending_moves(self) -> list[str]:
        """Returns the moves that the board does not show yet."""
        own = (move for move in self.browser.outbox.waiting if move.game == self.path)
        return [move.text for move in own if move.revision >= self.board.revision]

    def play(self, move: str, **more: int) -> Move:
        return self.browser.outbox.play(self, move, **more)

    def is_held_up(self) -> bool:
        return not self.browser.line.is_good() or self._live.is_cut_off()

    def is_at_rest(self) -> bool:
        """Tells whether its stream is open, and it has nothing to send, to fetch or to go on to."""
        return self._live.is_at_rest() and not (self._is_leaving or self.browser.outbox.waiting)

    async def until(self, is_so: Callable[[], object]) -> None:
        while not is_so():
            self._changed.clear()
            await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()

    def htmx_headers(self, source: str, target: str) -> dict[str, str]:
        return {
            "Accept": "text/html",
            "HX-Request": "true",
            "HX-Request-Type": "partial",
            "HX-Source": source,
            "HX-Target": target,
            "HX-Current-URL": self.browser.url + self.path,
        }

    def swap(self, text: str, target: str | None = None) -> None:
        """Shows the reply that replaces one element, or else the whole page."""
        if target in (None, BOARD):
            self.board = markup.board_in(text) or self.board
        if self.status == "playing":
            self.browser.boards_came_at.setdefault(self.path, time.time())
        self._live.take(text, instead_of=target)
        self.on_swap(text)
        if self._way_on() and not self._is_leaving:
            self._is_leaving = True
            self.tasks.start(self._leave())

    def _way_on(self) -> Fetcher | None:
        return next((fetcher for fetcher in self._live.fetchers if fetcher.onward), None)

    async def _leave(self) -> None:
        await asyncio.sleep(way_on.onward_after if (way_on := self._way_on()) else 0)
        while self._way_on():
            await self._until_free_to_go()
            if way_on := self._way_on():
                self.browser.go_to(way_on.onward)
                await asyncio.sleep(LONGEST_WAIT_FOR_PAGE)
        self._is_leaving = False

    async def _until_free_to_go(self) -> None:
        line, outbox = self.browser.line, self.browser.outbox
        await line.until_reachable()
        gives_up_at = time.monotonic() + LONGEST_WAIT_FOR_MOVES
        while outbox.waiting and time.monotonic() < gives_up_at:
            await asyncio.sleep(RETRY)
        if outbox.waiting:
            await line.until_reachable()
