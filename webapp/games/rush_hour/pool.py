"""The levels for training and runs. None has the cars of a library level or of a daily, or of another of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from webapp.games.parts import PoolPuzzle
from webapp.games.rush_hour import generator, library
from webapp.games.rush_hour.clusters import hardest
from webapp.games.rush_hour.generator import Found, Recipe
from webapp.games.rush_hour.letters import read_letters, write_letters
from webapp.games.rush_hour.level import Level, checked

FILE = Path(__file__).with_name("pool.txt")
# How many there are of each length.
COUNTS = {1: 60, 2: 200, 3: 250, 4: 250, 5: 200, 6: 160}
COUNTS |= dict.fromkeys(range(7, 11), 110) | dict.fromkeys(range(11, 21), 45) | dict.fromkeys(range(21, 31), 15)

_RECIPE = Recipe(count=0, shortest=1, longest=max(COUNTS), rounds=90)
_SPARSE_BOARDS = 1_200  # for each number of cars


@cache
def _lines() -> Mapping[str, tuple[int, str]]:
    """Returns each level's length and letters by its id. Reading all their boards would slow the first visit."""
    rows = map(str.split, FILE.read_text("ascii").splitlines())
    return {id: (int(moves), letters) for id, moves, letters in rows}


@cache
def puzzles() -> Mapping[str, PoolPuzzle]:
    return {id: PoolPuzzle(id, moves) for id, (moves, _letters) in _lines().items()}


def level_of(id: str) -> Level:
    return checked(replace(read_letters(_lines()[id][1]), keep_exit_clear=False))


def generate(seed: int, advance: Callable[[], object]) -> Iterator[str]:
    """Yields the file's lines. Of the boards that it finds for each length, it takes those with the fewest cars."""
    rng = Random(seed)
    found = [*_sparse(rng), *generator.climb(_RECIPE, rng, lambda: None)]
    rng.shuffle(found)
    taken = {replace(card.level, keep_exit_clear=False).family for card in library.all_cards().values()}
    made: Counter[int] = Counter()
    for moves, level in sorted(found, key=lambda each: (each[0], len(each[1].cars))):
        if made[moves] < COUNTS.get(moves, 0) and level.family not in taken:
            taken.add(level.family)
            made[moves] += 1
            yield f"train-{made.total():04} {moves} {write_letters(generator.reseated(level, moves, rng))}\n"
            advance()


def _sparse(rng: Random) -> Iterator[Found]:
    """The climb starts from full car parks, which would be too much for a child to look at."""
    for cars in range(2, 8):
        boards = [generator.scatter(_RECIPE, rng, cars) for _ in range(_SPARSE_BOARDS)]
        for start in range(0, len(boards), 100):
            yield from filter(None, hardest(boards[start : start + 100], generator.CLUSTER_LIMIT // 4))
