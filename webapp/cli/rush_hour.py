from collections.abc import Iterator
from typing import BinaryIO, TextIO

import click

from webapp.cli.answers import Answer, file_argument, json_option, print_answers, progress
from webapp.games.reading import read_text
from webapp.games.refusals import Malformed, Refusal
from webapp.games.rush_hour import generator, library, pool
from webapp.games.rush_hour.files import read_levels
from webapp.games.rush_hour.letters import write_letters
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Level
from webapp.games.rush_hour.red_car import WhichRedCar
from webapp.games.rush_hour.solver import COMMAND_LIMIT, Route, moves_along, solve_all


@click.group()
def rush_hour() -> None:
    """Solve, list and generate Rush Hour levels."""


@rush_hour.command()
@file_argument
@json_option
@click.option(
    "--main", metavar="CAR", help="The red car in a letter or CSV file. Default: X, else A; P with an exit mark."
)
@click.option("--size", type=click.IntRange(MIN_SIZE, MAX_SIZE), help="The board's size in a CSV file.")
@click.option(
    "--limit", default=COMMAND_LIMIT, show_default=True, type=click.IntRange(1), help="Positions to search in a level."
)
def solve(file: BinaryIO, as_json: bool, main: str | None, size: int | None, limit: int) -> None:
    """Print a shortest solution of each level in FILE: JSON, letters or CSV."""

    def answers() -> Iterator[Answer | Refusal]:
        found = list(read_levels(read_text(file.read()), main, size))
        routes = solve_all([level for level in found if isinstance(level, Level)], limit)
        with progress("Solving", len(found), wanted=len(found) > 50) as advance:
            for level in found:
                yield _solution(level, next(routes)) if isinstance(level, Level) else _with_advice(level)
                advance()

    print_answers(answers(), None if as_json else _describe_solution)


def _with_advice(refusal: Refusal) -> Refusal:
    if isinstance(refusal, WhichRedCar):
        return Malformed("%(question)s Name it with --main.", question=refusal)
    return refusal


def _solution(level: Level, route: Route | Refusal | None) -> Answer | Refusal:
    if isinstance(route, list):
        return {"moves": len(route) - 1, "solution": moves_along(level, route), "main": level.main.id}
    return route or {"moves": None, "solution": None, "main": level.main.id}


def _describe_solution(answer: Answer) -> str:
    red_car = f"(red car: {answer['main']})"
    if not answer["solution"]:
        return f"no solution {red_car}"
    return f"{answer['moves']} move{'s' * (answer['moves'] > 1)}: {' '.join(answer['solution'])} {red_car}"


@rush_hour.command()
@json_option
def levels(as_json: bool) -> None:
    """List the library's levels, easiest first."""
    cards = sorted(library.cards().values(), key=lambda card: card.moves)
    print_answers(
        ({"id": card.id, "grade": card.grade, "moves": card.moves, "setup": card.level} for card in cards),
        None if as_json else lambda a: f"{a['id']:<12} {a['grade']:<12} {a['moves']:>2}  {write_letters(a['setup'])}",
    )


@rush_hour.command()
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same levels.")
@click.option("--series", multiple=True, type=click.Choice(list(generator.RECIPES)), help="Default: all of them.")
@click.option("--output", default="-", type=click.File("w", encoding="utf-8"), help="Default: standard output.")
def generate(seed: int, series: tuple[str, ...], output: TextIO) -> None:
    """Make the level library. All of it takes about 20 minutes."""
    series = series or tuple(generator.RECIPES)
    with progress("Generating", generator.work(series)) as advance:
        cards = list(generator.make_cards(series, seed, advance))
    output.write(library.write_cards(cards))


@rush_hour.command()
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same levels.")
@click.option("--output", default="-", type=click.File("w", encoding="ascii"), help="Default: standard output.")
def generate_pool(seed: int, output: TextIO) -> None:
    """Make the levels for training and runs."""
    with progress("Generating", sum(pool.COUNTS.values())) as advance:
        lines = list(pool.generate(seed, advance))
    output.writelines(lines)
