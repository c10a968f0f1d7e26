"""A level's cluster is every position that its cars can reach. Here each gets its distance from a clear."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from webapp.games.rush_hour.fleet import Fleet, Keys, Wave
from webapp.games.rush_hour.lanes import Lane, lanes_of
from webapp.games.rush_hour.level import Level, Position


def by_distance(fleet: Fleet, limit: int) -> list[Keys]:
    """Returns each cluster's positions in layers, the cleared ones first.

    A level has none if it cannot be cleared, or if its cluster has more than `limit` positions.
    """
    goals = []
    sizes = np.zeros(len(fleet.levels), np.int64)
    wave = Wave(fleet, fleet.starts)
    while len(wave.layer):
        goals.append(fleet.cleared(wave.layer))
        sizes += fleet.count(wave.layer)
        wave.keep(sizes <= limit)
        wave.advance()
    layers = []
    wave = Wave(fleet, np.sort(np.concatenate(goals)))
    wave.keep(sizes <= limit)
    while len(wave.layer):
        layers.append(wave.layer)
        wave.advance()
    return layers


def hardest(levels: Sequence[Level], limit: int) -> list[tuple[int, Level] | None]:
    """Moves each level's cars to where they are farthest from a clear, and returns it with that distance."""
    fleet = Fleet(levels)
    found: list[tuple[int, Level] | None] = [None] * len(levels)
    wanted = np.ones(len(levels), bool)
    for distance, layer in reversed(list(enumerate(by_distance(fleet, limit)))[1:]):
        keys = fleet.first_of_each(layer[wanted[fleet.level_of(layer)]])
        for index, position in zip(fleet.level_of(keys).tolist(), fleet.positions(keys), strict=True):
            found[index] = distance, levels[index].at(position)
            wanted[index] = False
    return found


def hardest_large(level: Level, limit: int) -> tuple[int, Level] | None:
    """Does what `hardest` does, for one solvable level of any size."""
    lanes, red = lanes_of(level), level.cars.index(level.main)
    if not (cluster := _cluster(lanes, level.position, limit)):
        return None
    goal = level.goal
    layers = list(_layers(lanes, (position for position in cluster if position[red] == goal)))
    return len(layers) - 1, level.at(min(layers[-1]))


def _cluster(lanes: list[Lane], start: Position, limit: int) -> set[Position] | None:
    """Searches depth first, since one layer of a large board can be many times the limit."""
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
