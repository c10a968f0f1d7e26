"""What the library is made of. A released level must stay as it is, so only add to the end of a series."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from webapp.games.rush_hour.generator import Recipe, generate
from webapp.games.rush_hour.library import DAILY_LEVELS, Card

RECIPES = {
    "gate": [Recipe(100, 3, 32, rounds=200, keep_exit_clear=True, hardest=4)],
    "classic": [Recipe(540, 2, 39, rounds=800, hardest=40)],
    "walls": [Recipe(30, 6, 45, rounds=1000, walls=2, hardest=5)],
    "exits": [Recipe(8, 6, 26, rounds=25, exit=exit) for exit in ("left", "top", "bottom")],
    "sizes": [
        Recipe(6, 3, 7, rounds=20, size=4),
        Recipe(10, 6, 22, rounds=60, size=5),
        Recipe(10, 8, 40, rounds=60, size=7),
    ],
    "daily": [Recipe(DAILY_LEVELS, 10, 24, rounds=100)],
}


def work(series: Iterable[str]) -> int:
    return sum(recipe.rounds + recipe.count for name in series for recipe in RECIPES[name])


def make_cards(series: Iterable[str], seed: int, advance: Callable[[], object]) -> Iterator[Card]:
    taken: set[object] = set()
    for name in series:
        rng = Random(f"{seed}/{name}")
        levels = [found for recipe in RECIPES[name] for found in generate(recipe, rng, taken, advance)]
        if name == "daily":
            rng.shuffle(levels)
        for number, (moves, level) in enumerate(levels, 1):
            yield Card(f"{name}-{number:03}", moves, level)
