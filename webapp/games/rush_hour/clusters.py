"""A level's cluster is every position that its cars can reach. Here each gets its distance from a clear."""

from collections.abc import Sequence

import numpy as np

from webapp.games.rush_hour.fleet import Fleet, Keys, Wave
from webapp.games.rush_hour.level import Level


def by_distance(fleet: Fleet, limit: int) -> list[Keys]:
    """Each cluster's positions in layers, the cleared ones first.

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
    """Each level's cars, moved to where they are farthest from a clear, with that distance."""
    fleet = Fleet(levels)
    found: list[tuple[int, Level] | None] = [None] * len(levels)
    wanted = np.ones(len(levels), bool)
    for distance, layer in reversed(list(enumerate(by_distance(fleet, limit)))[1:]):
        keys = fleet.first_of_each(layer[wanted[fleet.level_of(layer)]])
        for index, position in zip(fleet.level_of(keys).tolist(), fleet.positions(keys), strict=True):
            found[index] = distance, levels[index].at(position)
            wanted[index] = False
    return found
