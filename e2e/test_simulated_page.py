"""The benchmarks' simulated page makes the requests that a real page makes.

The test holds the countdown and the bell until both pages are ready, and neither page ever loses patience. So a slow
machine changes nothing about what they ask for.
"""

import ast
import asyncio
import math
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import parse_qsl, unquote

import numpy
import pytest
from playwright.async_api import async_playwright, expect

from benchmarks.school.checks import check
from benchmarks.school.history import Plan
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import school_of
from benchmarks.simulated import connection, live, page, stream
from benchmarks.simulated.connection import Line, Patience
from benchmarks.simulated.tasks import until
from e2e.chromium import launch_options
from e2e.play import KEYS
from webapp.games.registry import GAMES
from webapp.players.visitor import NOBODY
from webapp.rooms import rounds
from webapp.rooms.room import changing
from webapp.site import DAY, Site
from webapp.web.assets import FOLDER

# The page sees no time pass, gives no request up, and never hears that a stalled site has put its clocks back.
PATIENT = """
    Date.now = () => 1e12;
    performance.now = () => 0;
    window.setTimeout = ((wait) => (work, delay) => (delay >= 3000 ? 0 : wait(work, delay)))(setTimeout);
    Object.defineProperty(MessageEvent.prototype, "lastEventId", { value: "0" });
"""
FILES = re.compile(r"/static/|/manifest|/favicon")
OWN_IDS = re.compile(r"(?<=/g/)\w+|(?<=member/)\w+|(?<=player/)\w+|(?:(?<=at=)|(?<=besides=)|(?<=pupil=))\w+")


def described(method, path, headers, body):
    """Leaves out whatever must differ between two pupils."""
    own = {name.lower(): value for name, value in headers.items() if re.match("hx-|asobiba-", name, re.IGNORECASE)}
    fields = {name: value if name in ("move", "revision") else "…" for name, value in parse_qsl(body or "")}
    return OWN_IDS.sub("…", f"{method} {unquote(path)} {sorted(own.items())} {sorted(fields.items())}")


class Pair:
    """Two pupils of one class, of whom one has Chromium."""

    def __init__(self, real, simulated):
        self.real, self.simulated = real, simulated
        self._answered = []
        simulated.wire.sent.clear()
        real.on("response", lambda response: self._answered.append(response.request))

    def by_real(self):
        asked = (each for each in self._answered if not FILES.search(each.url))
        return Counter(
            described(each.method, each.url.removeprefix(self.simulated.url), each.headers, each.post_data)
            for each in asked
        )

    def by_simulated(self):
        return Counter(described(*each) for each in self.simulated.wire.sent if not FILES.search(each.path))

    async def expect_the_same_requests(self, path, status=None):
        def has_come():
            shown = self.simulated.page
            return shown and shown.path.startswith(path) and shown.status == status and shown.is_at_rest()

        await until(has_come, f"the simulated page to rest at {path}")
        with suppress(AssertionError):
            await until(lambda: self.by_real() == self.by_simulated(), "the real page", within=60)
        assert self.by_real() == self.by_simulated()

    async def drop_a_piece(self):
        await expect(self.real.locator("main")).to_have_attribute("data-phase", "playing", timeout=60_000)
        await self.real.keyboard.press(KEYS["H"])
        self.simulated.page.play("H", took=0)


async def race_side_by_side():
    async with school_of([Plan(pupils=2, rounds=1)], Hosting()) as school, async_playwright() as playwright:
        (room,), site = school.classes, Site(school.database, GAMES)
        (_, simulated), (name, _) = room.pupils.items()
        chromium = await playwright.chromium.launch(**launch_options())
        real = await chromium.new_page(base_url=simulated.url)
        key, _, value = room.pupils[name].wire.cookie.partition("=")
        await real.context.add_cookies([{"name": key, "value": value, "url": simulated.url}])
        await real.add_init_script(PATIENT)
        pair = Pair(real, simulated)

        await real.goto(room.path)
        await simulated.open(room.path)
        await pair.expect_the_same_requests(room.path)

        with changing(site, NOBODY, room.slug) as opened:
            rounds.start(opened, GAMES["thud-and-tile"], rounds.LONGEST_SECONDS, {})
            countdown = room.latest_round(opened.session)
            countdown.starts_at += DAY
            countdown.ends_at += DAY
        await pair.expect_the_same_requests("/g/", "waiting")

        with changing(site, NOBODY, room.slug) as opened:
            opened.live_round.starts_at -= DAY
            opened.live_round.ends_at -= DAY
        await pair.expect_the_same_requests("/g/", "playing")

        for _ in range(3):
            await pair.drop_a_piece()
            await pair.expect_the_same_requests("/g/", "playing")

        with changing(site, NOBODY, room.slug) as opened:
            opened.live_round.ends_at = opened.live_round.starts_at
        await pair.expect_the_same_requests(room.path)

        await chromium.close()
        assert [move.is_saved for move in simulated.outbox.moves] == [True] * 3
        assert "2 records and 4 results" in await check(school)


def test_a_simulated_page_asks_for_what_a_real_one_does_from_lobby_to_lobby(monkeypatch):
    fetch, for_ever = Line.fetch_until_answered, Patience(math.inf, DAY, DAY)
    monkeypatch.setattr(Line, "fetch_until_answered", lambda line, request, _: fetch(line, request, for_ever))
    monkeypatch.setattr(stream, "LATE", math.inf)
    monkeypatch.setattr(page, "LONGEST_WAIT_FOR_PAGE", DAY)
    monkeypatch.setattr(live, "AFTER_OUTAGE", (DAY, DAY))
    with ThreadPoolExecutor(1) as thread:  # the other tests' Playwright has this thread's event loop
        thread.submit(asyncio.run, race_side_by_side()).result()


@pytest.mark.parametrize(
    ("module", "script", "names"),
    [
        (connection, "connection.js", "FIRST_PAUSE PAUSE_AFTER_TIMEOUT LONGEST_PAUSE LONGEST_RETRY_AFTER READ_TIMEOUT"),
        (live, "live.js", "TICK POLL OVERDUE OVERDUE_BESIDE_THE_BOARD AFTER_OUTAGE LONG_SEARCH"),
        (stream, "live.js", "LATE RECONNECT"),
        (page, "onward.js", "RETRY LONGEST_WAIT_FOR_MOVES LONGEST_WAIT_FOR_PAGE"),
    ],
)
def test_a_simulated_page_waits_as_long_as_the_scripts_do(module, script, names):
    source = next(FOLDER.parent.rglob(script)).read_text()
    for name in names.split():
        milliseconds = ast.literal_eval(re.search(f"const {name} = (.+?);", source)[1])
        assert numpy.multiply(getattr(module, name), 1000).tolist() == milliseconds, name
