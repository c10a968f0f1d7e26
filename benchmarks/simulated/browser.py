"""One player's browser: its cache, its outbox and the page that it shows."""

import asyncio
import re
from collections.abc import Callable, Collection, Coroutine
from typing import Any
from urllib.parse import urlencode, urljoin

from benchmarks.simulated import markup
from benchmarks.simulated.connection import Line
from benchmarks.simulated.outbox import Outbox
from benchmarks.simulated.page import Page
from benchmarks.simulated.tasks import Tasks
from benchmarks.simulated.wire import Address, Reply, Request, Wire

Player = Callable[[Page], Coroutine[Any, Any, None]]

_IMPORTED = re.compile(r'(?:import|from) ?"(\.{1,2}/[\w/-]+\.js)"')
_ASKS_FOR_A_PAGE = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


class Browser:
    def __init__(self, address: Address, group: asyncio.TaskGroup, cookie: str = "", cached: Collection[str] = ()):
        self.url, self.wire, self.tasks = address.url, Wire(address, cookie), Tasks(group)
        self.line, self.outbox = Line(self.wire, self._wake_page), Outbox(self)
        self.cached = set(cached)  # the paths of static files
        self.form_token = ""
        self.page: Page | None = None
        self.player: Player | None = None  # who is given each page that has a board
        self.boards_came_at: dict[str, float] = {}  # when each game could first be played, by its path
        self._loading: asyncio.Task[Page] | None = None

    def go_to(self, path: str) -> None:
        """Starts to load a page, and gives up one that has not come yet."""
        if self._loading:
            self._loading.cancel()
        self._loading = self.tasks.start(self.open(path))

    async def open(self, path: str) -> Page:
        """Loads a page. The one before it lives on until the site has answered."""
        while (reply := await self.wire.ask(Request("GET", path, _ASKS_FOR_A_PAGE))).status == 303:
            path = reply.headers["location"]
        assert reply.status == 200, f"{path} answered {reply.status}, which a pupil would be left looking at"
        self.leave_page()
        await self._load_static_files(markup.static_files_in(reply.text))
        self.form_token = markup.form_token_in(reply.text) or self.form_token
        page = self.page = Page(self, path, reply.text)
        if page.board and self.player:
            page.tasks.start(self.player(page))
        return page

    def leave_page(self) -> None:
        if self.page:
            self.page.tasks.cancel()
        self.page = None

    def close(self) -> None:
        self.leave_page()
        self.tasks.cancel()
        self.wire.close()

    async def read(self, path: str) -> str:
        """Returns a page or a file without showing it, for setting a load up or checking it."""
        reply = await self.wire.ask(Request("GET", path, {}))
        assert reply.status == 200, f"{path} answered {reply.status}"
        self.form_token = markup.form_token_in(reply.text) or self.form_token
        return reply.text

    async def submit(self, path: str, **fields: object) -> str:
        """Posts a form, and returns where it leads."""
        reply = await self.wire.ask(Request("POST", path, {}, urlencode({"csrf_token": self.form_token, **fields})))
        assert reply.status == 303, f"{path} answered {reply.status}"
        return reply.headers["location"]

    def _wake_page(self) -> None:
        if self.page:
            self.page.wake()

    async def _load_static_files(self, paths: set[str]) -> None:
        while paths := paths - self.cached:
            self.cached |= paths
            replies = dict(zip(paths, await asyncio.gather(*map(self._static_file, paths)), strict=True))
            paths = {urljoin(path, name) for path, reply in replies.items() for name in _IMPORTED.findall(reply.text)}

    async def _static_file(self, path: str) -> Reply:
        reply = await self.wire.ask(Request("GET", path, {}))
        assert reply.status == 200, f"{path} answered {reply.status}"
        return reply
