"""Sends a player's moves one at a time and in order, as `outbox.js` does."""

import secrets
import time
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from benchmarks.simulated.connection import Patience
from benchmarks.simulated.live import BOARD
from benchmarks.simulated.wire import Request

if TYPE_CHECKING:
    from benchmarks.simulated.browser import Browser
    from benchmarks.simulated.page import Page


@dataclass
class Move:
    """Holds a move and what became of it. Its times are from `time.time`, as the site's are."""

    game: str  # the path of its page
    text: str
    revision: int
    made_at: float
    sent_at: float | None = None
    answered_at: float | None = None
    status: int | None = None

    @property
    def is_saved(self) -> bool:
        return self.status == 200

    @property
    def seconds(self) -> float:
        """This is how long its player waited, in the outbox too."""
        assert self.answered_at, "it has no answer"
        return self.answered_at - self.made_at


class Outbox:
    """It belongs to the browser, since what one page leaves unanswered the next one sends."""

    def __init__(self, browser: "Browser") -> None:
        self._browser = browser
        self._waiting: deque[tuple[Move, Request]] = deque()
        self.moves: list[Move] = []  # all that were ever made

    @property
    def waiting(self) -> list[Move]:
        return [move for move, _request in self._waiting]

    def play(self, page: "Page", text: str, **more: int) -> Move:
        assert page.board, "the page has no board"
        revision = max([page.board.revision, *(move.revision + 1 for move in self.waiting if move.game == page.path)])
        move = Move(page.path, text, revision, time.time())
        fields = {"csrf_token": self._browser.form_token, "revision": revision, "move": text, **more}
        headers = page.htmx_headers("form#move", target=BOARD) | {"Asobiba-Outbox": "true"}
        body = urlencode(fields | {"request_id": secrets.token_hex(16)})
        self.moves.append(move)
        self._waiting.append((move, Request("POST", f"{page.path}/moves", headers, body)))
        if len(self._waiting) == 1:
            self._browser.tasks.start(self._send_all())
        return move

    async def _send_all(self) -> None:
        while self._waiting:
            move, request = self._waiting[0]
            move.sent_at = time.time()
            reply = await self._browser.line.fetch_until_answered(request, Patience())
            move.answered_at, move.status = time.time(), reply.status
            # The checks see to it that only the bell has refused a move.
            assert reply.status in (200, 403, 409), f"{request.path} answered {reply.status}"
            self._waiting.popleft()
            if not move.is_saved:
                self._waiting = deque(later for later in self._waiting if later[0].game != move.game)
            if (page := self._browser.page) and page.path == move.game:
                page.swap(reply.text, BOARD)
