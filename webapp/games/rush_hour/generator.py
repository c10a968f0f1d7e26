"""Makes levels. Random boards are nearly all trivial, so it climbs.

Each round takes the hardest boards so far, changes a car or two, and moves the cars to the
position of the new cluster that is farthest from a clear.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from webapp.games.rush_hour.clusters import by_distance, hardest
from webapp.games.rush_hour.fleet import MAX_CARS, Fleet
from webapp.games.rush_hour.letters import write_letters
from webapp.games.rush_hour.level import Car, Cell, Exit, Level, Wall
from webapp.games.rush_hour.library import DAILY_LEVELS, Card
from webapp.games.rush_hour.solver import COMMAND_LIMIT, solve_all

CLUSTER_LIMIT = 12_000  # hard levels have small clusters; large ones only cost time
PARENTS, CHILDREN = 16, 8  # in each round
FATIGUE = 1.5  # a board counts as this many moves easier each time it is a parent, so that the climb moves on

Found = tuple[int, Level]  # a level and the length of its shortest solution


@dataclass(frozen=True)
class Recipe:
    count: int
    shortest: int
    longest: int
    rounds: int
    size: int = 6
    exit: Exit = "right"
    keep_exit_clear: bool = False
    walls: int = 0  # at most
    hardest: int = 0  # so many of the levels are simply the hardest found


# The library is made of these. A released level must stay as it is, so only add to the end of a series.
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


def generate(recipe: Recipe, rng: Random, taken: set[object], advance: Callable[[], object]) -> list[Found]:
    """Makes a recipe's levels, easiest first. No two have the same cars in the same lanes, nor any in `taken`."""
    found = climb(recipe, rng, advance)
    rng.shuffle(found)
    curve = recipe.count - recipe.hardest
    targets = [1000] * recipe.hardest + [
        round(recipe.shortest + (recipe.longest - recipe.shortest) * (n / (curve - 1)) ** 0.8) for n in range(curve)
    ]
    levels = []
    for target in targets:
        found.sort(key=lambda candidate: -abs(candidate[0] - target))
        moves, level = next(_trimmed_and_new(found, recipe, taken, rng))
        taken.add(level.family)
        levels.append((moves, level))
        advance()
    return sorted(levels, key=lambda level: (level[0], len(level[1].cars)))


def climb(recipe: Recipe, rng: Random, advance: Callable[[], object]) -> list[Found]:
    found: dict[str, Found] = {}
    parents: list[tuple[float, str]] = []
    for _ in range(recipe.rounds):
        chosen = [heapq.heappop(parents) for _ in range(min(PARENTS, len(parents)))]
        levels = [found[letters][1] for _, letters in chosen]
        for priority, letters in chosen:
            heapq.heappush(parents, (priority + FATIGUE, letters))
        children = [scatter(recipe, rng) for _ in range(PARENTS)]
        for level, route in zip(levels, solve_all(levels, COMMAND_LIMIT), strict=True):
            assert isinstance(route, list)
            # Each position on the way out has its own gaps for a new car.
            children += [_change(level.at(rng.choice(route)), recipe, rng) for _ in range(CHILDREN)]
        for child in hardest(children, CLUSTER_LIMIT):
            if child and (letters := write_letters(child[1])) not in found:
                found[letters] = child
                heapq.heappush(parents, (-child[0], letters))
        advance()
    return list(found.values())


def scatter(recipe: Recipe, rng: Random, cars: int | None = None) -> Level:
    size, lane = recipe.size, (recipe.size - 1) // 2
    across = recipe.exit in ("left", "right")
    red = Car(id="X", is_main=True, orientation="horizontal" if across else "vertical", length=2, x=lane, y=lane)
    level = Level(size, (red,), (), recipe.exit, recipe.keep_exit_clear)
    level = level.at((level.goal,))
    for _ in range(cars or rng.randint(size * size // 6, size * size * 2 // 5)):
        level = _add(level, recipe, rng)
    return level


def _change(level: Level, recipe: Recipe, rng: Random) -> Level:
    removed, added = rng.choice(((0, 1), (1, 0), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (2, 2), (3, 3)))
    for _ in range(removed):
        level = rng.choice(list(_with_one_less(level)) or [level])
    for _ in range(added):
        level = _add(level, recipe, rng)
    return level


def _add(level: Level, recipe: Recipe, rng: Random) -> Level:
    """Adds one more car or wall, if a few tries find room."""
    size, red = level.board_size, level.main
    taken: set[Cell] = {cell for car in level.cars for cell in car.cells} | {(wall.x, wall.y) for wall in level.walls}
    if level.keep_exit_clear:
        taken.add(level.exit_cell)
    free = [(x, y) for y in range(size) for x in range(size) if (x, y) not in taken]
    for x, y in rng.sample(free, len(free)):
        if len(level.walls) < recipe.walls and rng.random() < 0.3:
            return replace(level, walls=(*level.walls, Wall(x, y)))
        orientation = "horizontal" if rng.random() < 0.5 else "vertical"
        car = Car(id="", orientation=orientation, length=rng.choice((2, 2, 2, 3)), x=x, y=y)  # type: ignore[arg-type]
        in_red_lane = car.horizontal == red.horizontal and car.lane == red.lane
        if len(level.cars) < MAX_CARS and set(car.cells) <= set(free) and not (in_red_lane and _ahead(car, level)):
            # One order for the same cars, so that a cluster always gives the same farthest position.
            cars = sorted((*level.cars, car), key=lambda car: (car.orientation, car.lane, car.offset))
            return replace(level, cars=tuple(cars))
    return level


def _ahead(car: Car, level: Level) -> bool:
    return (car.offset > level.main.offset) == (level.goal > 0)


def _with_one_less(level: Level) -> Iterator[Level]:
    for car in level.cars:
        if not car.is_main:
            yield replace(level, cars=tuple(other for other in level.cars if other is not car))
    for wall in level.walls:
        yield replace(level, walls=tuple(other for other in level.walls if other is not wall))


def trim(level: Level, moves: int) -> Level:
    """Removes the cars and walls that make no difference to the level's shortest solution."""
    smaller: Sequence[Level] = list(_with_one_less(level))
    for candidate, route in zip(smaller, solve_all(smaller, COMMAND_LIMIT), strict=True):
        if isinstance(route, list) and len(route) - 1 == moves:
            return trim(candidate, moves)
    return level


def reseated(level: Level, moves: int, rng: Random) -> Level:
    """Picks any position that is as far from a clear. The climb's own choice packs the cars to the top left."""
    fleet = Fleet([level])
    return level.at(rng.choice(fleet.positions(by_distance(fleet, COMMAND_LIMIT)[moves])))


def _trimmed_and_new(found: list[Found], recipe: Recipe, taken: set[object], rng: Random) -> Iterator[Found]:
    while found:
        moves, level = found.pop()
        if level.family not in taken:
            level = trim(reseated(trim(level, moves), moves, rng), moves)
            if level.family not in taken and bool(level.walls) == bool(recipe.walls):
                yield moves, level
    raise ValueError("The climb found too few levels. Give the recipe more rounds.")
