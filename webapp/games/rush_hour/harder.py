"""The hardest position that a level's cars can be slid to."""

from collections.abc import Iterable, Iterator

from webapp.games.refusals import Illegal
from webapp.games.rush_hour import coach
from webapp.games.rush_hour.clusters import hardest
from webapp.games.rush_hour.fleet import fits
from webapp.games.rush_hour.lanes import Lane, lanes_of
from webapp.games.rush_hour.level import Level, Position
from webapp.games.rush_hour.solver import SITE_LIMIT

LARGE_LIMIT = 40_000  # positions, without a Fleet's speed


def harder(level: Level) -> Level:
    shortest = coach.shortest(level, SITE_LIMIT)
    if shortest is None:
        raise Illegal("This level has no solution yet. Move or erase a car, and then make it harder.")
    found = hardest([level], SITE_LIMIT)[0] if fits(level) else hardest_large(level, LARGE_LIMIT)
    if not found:
        raise Illegal("These cars can stand in too many ways to try them all. Add walls, or use a smaller size.")
    distance, farthest = found
    if distance == shortest:
        raise Illegal("These cars are already as hard as they can be. Add a car, and try again.")
    return farthest


def hardest_large(level: Level, limit: int) -> tuple[int, Level] | None:
    """As `clusters.hardest`, for one solvable level of any size."""
    lanes, red = lanes_of(level), level.cars.index(level.main)
    if not (cluster := _cluster(lanes, level.position, limit)):
        return None
    goal = level.goal
    by_distance = list(_layers(lanes, (position for position in cluster if position[red] == goal)))
    return len(by_distance) - 1, level.at(min(by_distance[-1]))


def _cluster(lanes: list[Lane], start: Position, limit: int) -> set[Position] | None:
    """Not layer by layer, since one layer of a large board can be many times the limit."""
    found, unvisited = {start}, [start]
    while unvisited:
        new = set(_slides(lanes, unvisited.pop())) - found
        found |= new
        unvisited += new
        if len(found) > limit:
            return None
    return found


def _layers(lanes: list[Lane], start: Iterable[Position]) -> Iterator[set[Position]]:
    previous: set[Position] = set()
    layer = set(start)
    while layer:
        yield layer
        previous, layer = layer, {near for position in layer for near in _slides(lanes, position)} - layer - previous


def _slides(lanes: list[Lane], position: Position) -> Iterator[Position]:
    taken = sum(lane.body[offset] for lane, offset in zip(lanes, position, strict=True))
    for car, lane in enumerate(lanes):
        for step, needs in ((-1, lane.behind), (1, lane.ahead)):
            offset = position[car]
            while not needs[offset] & taken:
                offset += step
                yield (*position[:car], offset, *position[car + 1 :])
