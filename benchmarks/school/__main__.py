from pathlib import Path

import click

from benchmarks.school import lobby, overload, races
from benchmarks.school.history import Plan
from benchmarks.school.servers import Hosting
from benchmarks.school.setting import run_load
from webapp.rooms.members import MOST_MEMBERS
from webapp.rooms.rounds import MOST_ROUNDS

_COUNT, _AMOUNT = click.IntRange(1), click.FloatRange(0, min_open=True)

workers = click.option("--workers", type=_COUNT, help="Of each server. By default the site chooses.")
postgres = click.option(
    "--postgres",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="PostgreSQL's bin folder. Two servers then share one database, behind nginx.",
)
pace = click.option("--pace", default=1.0, type=_AMOUNT, help="Pieces a second, from each pupil.")
round_number = click.option(
    "--round", "number", default=10, type=click.IntRange(1, MOST_ROUNDS), help="In the first, pages lack their files."
)


def pupils(default: int):
    return click.option("--pupils", default=default, type=click.IntRange(1, MOST_MEMBERS), help="In a class.")


def seconds(default: int):
    return click.option("--seconds", default=default, type=_COUNT, help="How long the load lasts.")


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Puts a school's load on a site with default settings, and checks every result."""


@main.command()
@pupils(200)
@seconds(30)
@pace
@round_number
@workers
@postgres
def race(pupils: int, seconds: int, pace: float, number: int, **hosting) -> None:
    """One large class in a Thud & Tile race."""
    run_load(races.run([Plan(pupils, number - 1)], Hosting(**hosting), seconds, pace))


@main.command()
@click.option("--classes", default=10, type=_COUNT, help="How many start together.")
@pupils(35)
@seconds(30)
@pace
@round_number
@workers
@postgres
def classes(classes: int, pupils: int, seconds: int, pace: float, number: int, **hosting) -> None:
    """Several classes, each in a Thud & Tile race of its own."""
    run_load(races.run([Plan(pupils, number - 1)] * classes, Hosting(**hosting), seconds, pace))


@main.command("lobby")
@pupils(200)
@seconds(20)
@click.option("--rounds", default=999, type=_COUNT, help="That the class has played.")
@workers
@postgres
def wait_in_lobby(pupils: int, seconds: int, rounds: int, **hosting) -> None:
    """One large class that waits in its lobby."""
    run_load(lobby.run(Plan(pupils, rounds), Hosting(**hosting), seconds))


@main.command("overload")
@click.option("--times", default=2.0, type=_AMOUNT, help="The load, as a multiple of the best rate.")
@click.option("--best", type=_AMOUNT, help="The best rate in pieces a second. By default it is measured first.")
@seconds(30)
@pace
@workers
@postgres
def offer_too_much(times: float, best: float | None, seconds: int, pace: float, **hosting) -> None:
    """More classes than the site can carry."""
    run_load(overload.run(Hosting(**hosting), times, seconds, pace, best))


if __name__ == "__main__":
    main()
