from typing import TextIO

import click

from webapp.cli.answers import progress
from webapp.games.rush_hour import library, recipes


@click.group()
def rush_hour() -> None:
    """Solve, list and generate Rush Hour levels."""


@rush_hour.command()
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same levels.")
@click.option("--series", multiple=True, type=click.Choice(list(recipes.RECIPES)), help="Default: all of them.")
@click.option("--output", default="-", type=click.File("w", encoding="utf-8"), help="Default: standard output.")
def generate(seed: int, series: tuple[str, ...], output: TextIO) -> None:
    """Make the level library. All of it takes about 20 minutes."""
    series = series or tuple(recipes.RECIPES)
    with progress("Generating", recipes.work(series)) as advance:
        cards = list(recipes.make_cards(series, seed, advance))
    output.write(library.write_cards(cards))
