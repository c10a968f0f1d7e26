"""A school that is ready for a load: its servers, its classes' browsers, and a bystander."""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import select

from benchmarks.school import history
from benchmarks.school.bystander import Bystander
from benchmarks.school.history import Plan, Roster
from benchmarks.school.servers import Hosting, Servers, servers_for
from benchmarks.simulated.browser import Browser
from benchmarks.simulated.tasks import until
from benchmarks.simulated.thud import Dropper
from benchmarks.simulated.wire import Address
from webapp.cli import capacity
from webapp.store.database import Database, Session
from webapp.store.models import Phase, Room, Round

T = TypeVar("T")

_AT_ONCE = 8  # requests, while a load is set up or checked


class Class:
    def __init__(self, roster: Roster, address: Address, group: asyncio.TaskGroup, cached: set[str]) -> None:
        self.path, self.slug, self.cards = roster.path, roster.path.removeprefix("/r/"), roster.cards
        self.teacher = Browser(address, group, roster.teachers_cookie, cached)
        self.pupils = {name: Browser(address, group, cached=cached) for name in roster.cards}

    @property
    def browsers(self) -> list[Browser]:
        return [*self.pupils.values(), self.teacher]

    def latest_round(self, session: Session) -> Round:
        query = select(Round).join(Room).where(Room.slug == self.slug).order_by(Round.number.desc())
        return session.scalars(query.limit(1)).one()

    async def sign_in(self) -> None:
        async def use_card(name: str) -> None:
            await self.pupils[name].read(self.cards[name])
            await self.pupils[name].submit(self.cards[name])

        await for_each(self.pupils, use_card)

    async def open_pages(self) -> None:
        await for_each(self.browsers, lambda browser: browser.open(self.path))

    async def until_in_lobby(self) -> None:
        def is_there(browser: Browser) -> bool:
            return bool(browser.page and browser.page.path == self.path and browser.page.is_at_rest())

        await until(lambda: all(map(is_there, self.browsers)), "every page to rest in its lobby")

    async def start_round(self, game: str, seconds: int, **options: str) -> None:
        await self.teacher.open(await self.teacher.submit(f"{self.path}/rounds", game=game, seconds=seconds, **options))

    async def end_round(self) -> None:
        await self.teacher.submit(f"{self.path}/end")


@dataclass(frozen=True)
class School:
    servers: Servers
    database: Database
    classes: Sequence[Class]
    bystander: Bystander

    @property
    def pupils(self) -> list[Browser]:
        return [pupil for each in self.classes for pupil in each.pupils.values()]

    @property
    def browsers(self) -> list[Browser]:
        return [browser for each in self.classes for browser in each.browsers]

    async def gather_in_lobbies(self) -> None:
        for each in self.classes:
            await each.open_pages()
        await self.until_in_lobbies()

    async def until_in_lobbies(self) -> None:
        for each in self.classes:
            await each.until_in_lobby()

    async def until_rounds_are_over(self) -> None:
        ended = (Phase.OVER, Phase.DISCARDED)

        def are_over() -> bool:
            with self.database.read() as session:
                return all(each.latest_round(session).phase in ended for each in self.classes)

        await until(are_over, "the rounds to end", every=0.5)

    def play_at(self, pace: float) -> None:
        """From now on, each pupil who is shown a board drops so many pieces a second."""
        for number, pupil in enumerate(self.pupils):
            pupil.player = Dropper(number, 1 / pace)

    async def start_thud_races(self, seconds: int) -> None:
        await asyncio.gather(*(each.start_round("thud-and-tile", seconds) for each in self.classes))

    def close_pages(self) -> None:
        for browser in self.browsers:
            browser.close()


@asynccontextmanager
async def school_of(plans: Sequence[Plan], hosting: Hosting, *, first_visit: bool = False) -> AsyncIterator[School]:
    """Its pupils are signed in, and have no page open. On a `first_visit` they have no game's files either."""
    with servers_for(hosting) as servers:
        database = Database(servers.settings.database_url)
        rosters = history.make_classes(servers.settings, database, plans)
        address = servers.start()
        async with asyncio.TaskGroup() as group:
            visitors = [Browser(address, group, rosters[0].teachers_cookie) for _ in range(_AT_ONCE)]
            cached, *_ = await asyncio.gather(*(_warm_up(each, rosters[0].path, first_visit) for each in visitors))
            classes = [Class(roster, address, group, cached) for roster in rosters]
            school = School(servers, database, classes, await Bystander.arriving(Browser(address, group)))
            try:
                for each in classes:
                    await each.sign_in()
                yield school
            finally:
                school.close_pages()
                school.bystander.browser.close()
        database.engine.dispose()


async def _warm_up(browser: Browser, room: str, first_visit: bool) -> set[str]:
    """Has a worker compile its templates, and returns the static files that a pupil would have by now."""
    await browser.open(room)
    of_the_lobby = set(browser.cached)
    for game, options in (("thud-and-tile", {}), ("rush-hour", {"level": "gate-001"})):
        await browser.open(await browser.submit(f"/{game}/new", **options))
    browser.close()
    return of_the_lobby if first_visit else browser.cached


def run_load(load: Coroutine[Any, Any, None]) -> None:
    capacity.claim()  # for this end of the connections
    gc.disable()  # a collection here would look like a slow site
    asyncio.run(load)


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[object]]) -> None:
    left = iter(items)

    async def take_turns() -> None:
        for item in left:
            await work(item)

    await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))
