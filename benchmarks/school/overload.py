"""Finds the most pieces that the site can save, and then brings a school that offers more than that."""

import asyncio
import math
import time

import click

from benchmarks.school.bystander import Bystander, median_time
from benchmarks.school.checks import check
from benchmarks.school.history import Plan
from benchmarks.school.meter import Meter
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import School, school_of
from benchmarks.simulated.tasks import until

_CLASS = Plan(pupils=35, rounds=0)
_FLAT_OUT_CLASSES, _FLAT_OUT_SECONDS = 2, 5
_LONGER_THAN_THE_LOAD = 600  # seconds
_NORMAL = 1.5  # moves' time
_MOVES_THAT_SHOW_IT = 10
_WATCHED_FOR = 3  # seconds for which moves must stay normal


async def run(hosting: Hosting, times: float, seconds: int, pace: float, best: float | None) -> None:
    best = best or await _best_rate(hosting)
    classes = math.ceil(times * best / pace / _CLASS.pupils)
    async with school_of([_CLASS] * classes, hosting) as school:
        moves_time = await school.bystander.moves_time()
        click.echo(f"{classes} classes offer {len(school.pupils) * pace:.0f} pieces a second")
        meter = Meter(school.servers)
        with meter.running():
            start, end = await _race(school, seconds, 1 / pace)
            recovery = await _time_until_normal(school.bystander, moves_time)
        middle = (start + end) / 2
        rate, later_rate = _rate(school, start, end), _rate(school, middle, end)
        click.echo(f"Saved: {rate:.0f} a second, {rate / best:.0%} of the best rate; {meter.cores(start, end)}")
        click.echo(f"In the second half alone: {later_rate:.0f} a second, {later_rate / best:.0%}")
        click.echo(f"Pupils with a board: {sum(bool(each.boards_came_at) for each in school.pupils)}")
        click.echo(f"A move was back within {_NORMAL} moves' time {recovery:.1f} s after the pages closed")
        await _end_and_check(school)


async def _best_rate(hosting: Hosting) -> float:
    async with school_of([_CLASS] * _FLAT_OUT_CLASSES, hosting) as school:
        start, end = await _race(school, 1 + _FLAT_OUT_SECONDS, interval=0)
        best = _rate(school, start + 1, end)  # the boards take the first second
        click.echo(f"The best rate: {best:.0f} pieces a second, from {len(school.pupils)} pupils who never pause")
        await _end_and_check(school)
    return best


async def _race(school: School, seconds: int, interval: float) -> tuple[float, float]:
    """Returns when the first board came, and when every page was closed in the middle of the race."""
    await school.gather_in_lobbies()
    pressed_at = time.time()
    await school.start_thud_races(_LONGER_THAN_THE_LOAD, interval)
    await until(lambda: any(pupil.boards_came_at for pupil in school.pupils), "the first board")
    start = min(came_at for pupil in school.pupils for came_at in pupil.boards_came_at.values())
    click.echo(f"The countdown took {start - pressed_at:.1f} s")
    await asyncio.sleep(start + seconds - time.time())
    school.close_pages()
    return start, time.time()


def _rate(school: School, since: float, until: float) -> float:
    saved = (move for pupil in school.pupils for move in pupil.outbox.moves if move.is_saved)
    return sum(since <= move.answered_at < until for move in saved) / (until - since)


async def _time_until_normal(bystander: Bystander, moves_time: float) -> float:
    """Returns the seconds until the last run of slow moves had ended."""
    began = slow_until = time.time()
    while time.time() < slow_until + _WATCHED_FOR:
        assert slow_until < began + 60, "The site has not come back to normal in a minute."
        asked_at, moves = time.time(), await bystander.moves(_MOVES_THAT_SHOW_IT)
        was_held_up = time.time() - asked_at > 10 * _MOVES_THAT_SHOW_IT * moves_time
        if was_held_up or median_time(moves) > _NORMAL * moves_time:
            slow_until = time.time()
    return slow_until - began


async def _end_and_check(school: School) -> None:
    for room in school.classes:
        await room.end_round()
    await school.until_rounds_are_over()
    click.echo(await check(school))
