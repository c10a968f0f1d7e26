"""Searches for the Thud & Tile bot's weights by the cross-entropy method, starting from those that it has.

    python -m scripts.tune_bot [--erase-line] [--rounds 20]

Each round prints the middle candidate's score and the new weights, to go in `bot/weights.py`. The bot plays without
NEXT here, which is many times quicker and ranks weights alike. Its deals are never the benchmark's.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, geometric_mean, pstdev

import click

from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.judgement import Measures
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.bot.weights import WEIGHTS
from webapp.games.thud_and_tile.rules import Setup

PIECES = 700
LEAST_SPREAD = 0.2  # or the search stops moving
EASED_BY = 1_000  # points, so that one early death does not decide a mean


def score(setup: Setup, weights: Measures) -> int:
    played = islice(play_on(setup, rules.start(setup), weights, breadth=0), PIECES)
    return max(state.score.total for _move, state in played)


def strength(setups: list[Setup], weights: Measures) -> float:
    return geometric_mean(EASED_BY + score(setup, weights) for setup in setups)


@click.command(help=__doc__)
@click.option("--erase-line", is_flag=True)
@click.option("--rounds", default=20, show_default=True)
@click.option("--candidates", default=48, show_default=True, type=click.IntRange(4))
@click.option("--deals", default=12, show_default=True, help="For each candidate, new in each round.")
@click.option("--seed", default=1, show_default=True)
def main(erase_line: bool, rounds: int, candidates: int, deals: int, seed: int) -> None:
    rng, weights = Random(seed), WEIGHTS[erase_line]
    spreads = [0.5] * len(weights)
    with ProcessPoolExecutor() as pool:
        for _ in range(rounds):
            setups = [Setup(erase_line=erase_line, seed=f"tuning/{rng.random()}") for _ in range(deals)]
            tried = [Measures(*map(rng.gauss, weights, spreads)) for _ in range(candidates)]
            ranked = sorted(zip(pool.map(partial(strength, setups), tried), tried, strict=True), reverse=True)
            by_measure = list(zip(*(candidate for _, candidate in ranked[: candidates // 4]), strict=True))
            spreads = [
                max(LEAST_SPREAD, 0.7 * spread + 0.3 * pstdev(values, weight))
                for spread, values, weight in zip(spreads, by_measure, weights, strict=True)
            ]
            weights = Measures(*(round(fmean(values), 2) for values in by_measure))
            click.echo(f"{ranked[candidates // 2][0]:.0f} {weights}")


if __name__ == "__main__":
    main()
