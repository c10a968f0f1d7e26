"""100 pupils in one Rush Hour race with a projector, against the same pupils and moves with no room.

Each moves every 2 s and clears levels, on a simulated page. Any error stops it.
"""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from statistics import median, quantiles

import click

from benchmarks.school.checks import check
from benchmarks.school.history import Plan
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import Class, School, for_each, run_load, school_of
from benchmarks.simulated.browser import Browser
from benchmarks.simulated.outbox import Move
from benchmarks.simulated.page import Page
from tests.samples import solution, there_and_back
from webapp.games.rush_hour import library

PACE = RESULT_SHOWS_FOR = 2  # seconds
LEVELS = [card.id for card in library.cards().values() if card.series == "classic" and card.moves == 6][:5]
STANDING = re.compile(r'<li id="place-.*?class="name">(.*?)<.*?class="score">\D*(\d+)', re.DOTALL)


@cache
def moves_to_clear(level: str, false_starts: int) -> list[str]:
    return there_and_back(level) * false_starts + solution(level)


class Racer:
    """Plays each level that the browser is shown, until the time is up. The same name gives the same moves."""

    def __init__(self, name: str, seconds: int) -> None:
        rng = Random(name)
        self._phase, self._seconds = rng.uniform(0, PACE), seconds
        # False starts keep the pupils from all clearing at once.
        self._plans: Iterator[list[str]] = iter([moves_to_clear(level, rng.randrange(3)) for level in LEVELS])
        self._began: float | None = None
        self.moves: list[Move] = []
        self.cleared_at: list[float] = []

    async def __call__(self, page: Page) -> None:
        await page.until(lambda: page.status == "playing")
        self._began = self._began or time.time()
        for text in next(self._plans):
            await asyncio.sleep((self._began + self._phase - time.time()) % PACE)
            if time.time() > self._began + self._seconds:
                return
            self.moves.append(page.play(text, took=PACE * 1000))
            await page.until(lambda: not page.pending_moves())
            assert self.moves[-1].is_saved, f"{text} was refused"
        self.cleared_at.append(self.moves[-1].made_at)

    async def play_alone(self, browser: Browser) -> None:
        for level in LEVELS:
            page = await browser.open(await browser.submit("/rush-hour/new", level=level))
            await self(page)
            if page.status != "over":
                return
            await asyncio.sleep(RESULT_SHOWS_FOR)


class Projector:
    def __init__(self) -> None:
        self._scores: dict[str, dict[str, float]] = defaultdict(dict)  # by name, when each above 0 first showed

    def see(self, text: str) -> None:
        now = time.time()
        for name, score in STANDING.findall(text):
            if int(score):
                self._scores[name].setdefault(score, now)

    def delays(self, name: str, racer: Racer) -> list[float]:
        """Returns the times from a level's last move to its new score, and raises if one never showed."""
        return [shown - made for made, shown in zip(racer.cleared_at, self._scores[name].values(), strict=True)]


async def with_no_room(room: Class, seconds: int) -> list[Move]:
    async def play(number: int, racer: Racer, browser: Browser) -> None:
        await asyncio.sleep(PACE * number / len(racers))  # as a race's pages load before its first move
        await racer.play_alone(browser)

    await for_each(room.pupils.values(), lambda browser: browser.read("/rush-hour"))  # for a form's token
    racers = {Racer(name, seconds): browser for name, browser in room.pupils.items()}
    await asyncio.gather(*(play(number, *pair) for number, pair in enumerate(racers.items())))
    return [move for racer in racers for move in racer.moves]


async def in_a_race(school: School, room: Class, seconds: int) -> tuple[list[Move], list[float]]:
    """Returns the moves, and the delay of each change of the standings."""
    racers, projector = {name: Racer(name, seconds) for name in room.pupils}, Projector()
    for name, browser in room.pupils.items():
        browser.player = racers[name]
    await school.gather_in_lobbies()
    await room.start_round("rush-hour", seconds + 3, levels=" ".join(LEVELS))  # with time for the last standings
    room.teacher.page.on_swap = projector.see
    await school.until_rounds_are_over()
    await school.until_in_lobbies()
    delays = [delay for name, racer in racers.items() for delay in projector.delays(name, racer)]
    return [move for racer in racers.values() for move in racer.moves], delays


def spread(seconds: Sequence[float]) -> str:
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.1f} ms, 99% within {cuts[98] * 1000:.0f} ms, longest {max(seconds) * 1000:.0f} ms"


async def run(pupils: int, seconds: int) -> None:
    async with school_of([Plan(pupils, rounds=0)], Hosting()) as school:
        (room,) = school.classes
        alone = [move.seconds for move in await with_no_room(room, seconds)]
        moves, delays = await in_a_race(school, room, seconds)
        raced = [move.seconds for move in moves]
        click.echo(f"No room: {len(alone)} moves; {spread(alone)}")
        click.echo(f"A race: {len(raced)} moves; {spread(raced)}")
        click.echo(f"A move in a race: {median(raced) / median(alone):.2f}× (target 1.5×)")
        click.echo(f"{len(delays)} clears reached the projector: {spread(delays)} (target 1,000 ms)")
        click.echo(await check(school))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--pupils", default=100, type=click.IntRange(2, 200))
@click.option("--seconds", default=24, type=click.IntRange(20, 60), help="For each of the two loads.")
def main(pupils: int, seconds: int) -> None:
    run_load(run(pupils, seconds))


if __name__ == "__main__":
    main()
