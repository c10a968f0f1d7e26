"""A large class that has played many rounds, and now only waits."""

import asyncio
import time
from statistics import median

import click

from benchmarks.school.bystander import median_time
from benchmarks.school.checks import check
from benchmarks.school.history import Plan
from benchmarks.school.meter import Meter
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import Class, School, school_of

_SMALL = Plan(pupils=5, rounds=1)
_MOVES, _PAUSE = 80, 0.05  # of the bystander; together they span two heartbeats of the streams
_VISITS = 50


async def run(plan: Plan, hosting: Hosting, seconds: int) -> None:
    async with school_of([plan, _SMALL], hosting) as school:
        large, small = school.classes
        quiet = await school.bystander.moves(_MOVES // 2, _PAUSE)
        await large.open_pages()
        await large.until_in_lobby()
        await _report_waiting(school, seconds)
        beside = await school.bystander.moves(_MOVES, _PAUSE)
        school.close_pages()
        await asyncio.sleep(0.5)
        quiet += await school.bystander.moves(_MOVES // 2, _PAUSE)
        _compare("A bystander's move", median_time(beside), median_time(quiet), "on the quiet site")
        await _report_pages(large, small)
        click.echo(await check(school))


async def _report_waiting(school: School, seconds: int) -> None:
    def requests() -> int:
        return sum(len(browser.wire.sent) for browser in school.browsers)

    meter, before = Meter(school.servers), requests()
    with meter.running():
        since = time.time()
        await asyncio.sleep(seconds)
    click.echo(f"In {seconds} s the pages made {requests() - before} requests; {meter.cores(since, since + seconds)}")


async def _report_pages(large: Class, small: Class) -> None:
    async def visit(room: Class, number: int) -> float:
        # As many pupils of each class take part, so that their connections are equally fresh.
        pupils, began = list(room.pupils.values())[-_SMALL.pupils :], time.perf_counter()
        await pupils[number % len(pupils)].read(room.path)
        return time.perf_counter() - began

    visits = [(await visit(large, number), await visit(small, number)) for number in range(_VISITS)]
    _compare("A pupil's page", *map(median, zip(*visits, strict=True)), "among five after one round")


def _compare(what: str, seconds: float, usual: float, where: str) -> None:
    click.echo(f"{what}: {seconds * 1000:.1f} ms against {usual * 1000:.1f} ms {where}, {seconds / usual:.2f}×")
