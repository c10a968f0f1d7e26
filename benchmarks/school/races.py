"""Classes that start a Thud & Tile race together, and play it to the bell."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, quantiles

import click
from sqlalchemy import func, select

from benchmarks.school.checks import check
from benchmarks.school.history import Plan
from benchmarks.school.meter import Meter
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import Class, School, school_of
from benchmarks.simulated.outbox import Move
from webapp.store.database import Session
from webapp.store.models import SavedGame


@dataclass(frozen=True)
class Race:
    """Holds one class's race as its pupils met it."""

    start: float
    bell: float  # when their clocks ran out
    boards_came_at: list[float]  # to each pupil, or the bell if it came too late
    moves: list[Move]  # that were made before the bell

    @classmethod
    def of(cls, room: Class, session: Session, seconds: int) -> "Race":
        # The start dates every game that was waiting for it.
        games = select(func.min(SavedGame.created_at)).filter_by(contest_id=room.latest_round(session).contest_id)
        start = session.scalars(games).one() / 1000
        bell, pupils = start + seconds, room.pupils.values()
        came_at = [min([bell, *pupil.boards_came_at.values()]) for pupil in pupils]
        return cls(start, bell, came_at, [move for each in pupils for move in each.outbox.moves if move.made_at < bell])


async def run(plans: Sequence[Plan], hosting: Hosting, seconds: int, pace: float) -> None:
    async with school_of(plans, hosting, first_visit=not plans[0].rounds) as school:
        moves_time = await school.bystander.moves_time()
        await school.gather_in_lobbies()
        school.play_at(pace)
        meter = Meter(school.servers)
        with meter.running():
            pressed_at = time.time()
            await school.start_thud_races(seconds)
            await asyncio.sleep(seconds)
            await school.until_rounds_are_over()
            await school.until_in_lobbies()
            back_at = time.time()
        races = _races_in(school, seconds)
        start, bell = min(race.start for race in races), max(race.bell for race in races)
        countdown = max(race.start for race in races) - pressed_at
        click.echo(f"{len(school.pupils)} pupils; a move's time is {moves_time * 1000:.1f} ms")
        _report_pace(races, seconds, pace)
        _report_boards(races)
        _report_bell(races)
        _report_waits(races, moves_time)
        click.echo(f"The countdown took {countdown:.1f} s; {meter.cores(pressed_at, start)}")
        click.echo(f"In the race {meter.cores(start, bell)}")
        click.echo(f"All were back in the lobby {back_at - bell:.1f} s after the bell; {meter.cores(bell, back_at)}")
        click.echo(await check(school))


def _races_in(school: School, seconds: int) -> list[Race]:
    with school.database.read() as session:
        return [Race.of(room, session, seconds) for room in school.classes]


def _report_pace(races: Sequence[Race], seconds: int, pace: float) -> None:
    saved = sum(move.is_saved for race in races for move in race.moves)
    in_round = pace * seconds * sum(len(race.boards_came_at) for race in races)
    with_a_board = pace * sum(race.bell - came_at for race in races for came_at in race.boards_came_at)
    click.echo(
        f"Pace: {saved:,} pieces of {in_round:,.0f} were saved, {saved / in_round:.1%}; "
        f"counted from each board's arrival, {saved / with_a_board:.1%}"
    )


def _report_boards(races: Sequence[Race]) -> None:
    spread = max(max(race.boards_came_at) - min(race.boards_came_at) for race in races)
    latest = max(max(race.boards_came_at) - race.start for race in races)
    click.echo(f"Boards: within {spread:.2f} s of each other in a room; the last came {latest:.2f} s after its start")


def _report_bell(races: Sequence[Race]) -> None:
    lost = [(move, race.bell) for race in races for move in race.moves if not move.is_saved]
    sent = sum(move.sent_at is not None and move.sent_at < bell for move, bell in lost)
    click.echo(f"Lost at the bell: {sent} pieces that were sent before it, and {len(lost) - sent} still in an outbox")


def _report_waits(races: Sequence[Race], moves_time: float) -> None:
    waits = [move.seconds for race in races for move in race.moves if move.is_saved]
    usual, slow = median(waits), quantiles(waits, n=100, method="inclusive")[98]
    click.echo(
        f"A move: median {usual * 1000:.0f} ms, {usual / moves_time:.1f} moves' time; "
        f"99% within {slow * 1000:.0f} ms, {slow / moves_time:.1f} moves' time"
    )
