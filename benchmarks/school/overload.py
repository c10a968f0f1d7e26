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
from benchmarks.simulated.thud import Dropper

_CLASS = Plan(pupils=35, rounds=0)
_FLAT_OUT_CLASSES, _FLAT_OUT_SECONDS = 2, 5
_LONGER_THAN_THE_LOAD = 600  # seconds
_WATCHED_FOR = 5  # seconds after the load
_RUN = 50  # moves in a row that show the site to be normal
_NORMAL, _HELD_UP = 1.5, 20  # in moves' time, for that run's median and for its slowest


async def run(hosting: Hosting, times: float, seconds: int, pace: float, best: float | None) -> None:
    best = best or await _best_rate(hosting)
    classes = math.ceil(times * best / pace / _CLASS.pupils)
    async with school_of([_CLASS] * classes, hosting) as school:
        moves_time = await school.bystander.moves_time()
        click.echo(f"{classes} classes offer {len(school.pupils) * pace:.0f} pieces a second")
        meter = Meter(school.servers)
        with meter.running():
            start, end = await _race(school, seconds, pace)
            recovery = await _watch_recovery(school.bystander, moves_time)
        middle = (start + end) / 2
        rate, later_rate = _rate(school, start, end), _rate(school, middle, end)
        click.echo(f"Saved: {rate:.0f} a second, {rate / best:.0%} of the best rate; {meter.cores(start, end)}")
        click.echo(f"In the second half alone: {later_rate:.0f} a second, {later_rate / best:.0%}")
        click.echo(f"Pupils with a board: {sum(bool(each.boards_came_at) for each in school.pupils)}")
        click.echo(recovery)
        await _end_and_check(school)


async def _best_rate(hosting: Hosting) -> float:
    async with school_of([_CLASS] * _FLAT_OUT_CLASSES, hosting) as school:
        await school.gather_in_lobbies()
        await school.start_thud_races(_LONGER_THAN_THE_LOAD)
        await until(lambda: all(pupil.boards_came_at for pupil in school.pupils), "every board")
        start = time.time()
        for number, pupil in enumerate(school.pupils):
            pupil.page.tasks.start(Dropper(number, interval=0)(pupil.page))
        await asyncio.sleep(_FLAT_OUT_SECONDS)
        school.close_pages()
        best = _rate(school, start, time.time())
        click.echo(f"The best rate: {best:.0f} pieces a second, from {len(school.pupils)} pupils who never pause")
        await _end_and_check(school)
    return best


async def _race(school: School, seconds: int, pace: float) -> tuple[float, float]:
    """Returns when the first board came, and when every page was closed in the middle of the race."""
    await school.gather_in_lobbies()
    pressed_at = time.time()
    school.play_at(pace)
    await school.start_thud_races(_LONGER_THAN_THE_LOAD)
    await until(lambda: any(pupil.boards_came_at for pupil in school.pupils), "the first board")
    start = min(came_at for pupil in school.pupils for came_at in pupil.boards_came_at.values())
    click.echo(f"The countdown took {start - pressed_at:.1f} s")
    await asyncio.sleep(start + seconds - time.time())
    school.close_pages()
    return start, time.time()


def _rate(school: School, since: float, until: float) -> float:
    saved = (move for pupil in school.pupils for move in pupil.outbox.moves if move.is_saved)
    return sum(since <= move.answered_at < until for move in saved) / (until - since)


async def _watch_recovery(bystander: Bystander, moves_time: float) -> str:
    began, moves = time.time(), []
    while time.time() < began + _WATCHED_FOR:
        moves += await bystander.moves(1)
    for first in range(len(moves) - _RUN):
        run = moves[first : first + _RUN]
        is_any_held_up = any(move.seconds > _HELD_UP * moves_time for move in run)
        if median_time(run) <= _NORMAL * moves_time and not is_any_held_up:
            return (
                f"Back to normal {run[0].made_at - began:.1f} s after the pages closed; "
                f"from then on a move took {median_time(moves[first:]) / moves_time:.2f} moves' time"
            )
    return f"Not back to normal in {_WATCHED_FOR} s; a move took {median_time(moves) / moves_time:.1f} moves' time"


async def _end_and_check(school: School) -> None:
    for room in school.classes:
        await room.end_round()
    await school.until_rounds_are_over()
    click.echo(await check(school))
