"""Shortest solutions. Small levels are searched together by a Fleet, large ones one at a time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from webapp.games.refusals import Refusal
from webapp.games.rush_hour.fleet import Fleet, Keys, Wave, fits
from webapp.games.rush_hour.lanes import lanes_of
from webapp.games.rush_hour.level import Level, Position

COMMAND_LIMIT = 2_000_000
SITE_LIMIT = 600_000  # a few seconds, and more than any 6×6 level has
GLANCE_LIMIT = 5_000  # milliseconds of work, and enough for most levels
_BATCH = 64

Route = list[Position]  # from the level's own position to a cleared one


class LimitReached(Refusal):
    """The search gave up. That says nothing about whether there is a solution."""


def _limit_reached(limit: int) -> LimitReached:
    return LimitReached(
        "This level is too large to solve. The search stopped at its limit of %(limit)s positions.",
        limit=format(limit, ","),
    )


def solve(level: Level, limit: int) -> Route | None:
    """Returns a shortest route, or None if there is none. Raises LimitReached."""
    (found,) = solve_all([level], limit)
    if isinstance(found, LimitReached):
        raise found
    return found


def solve_all(levels: Sequence[Level], limit: int) -> Iterator[Route | LimitReached | None]:
    for start in range(0, len(levels), _BATCH):
        batch = levels[start : start + _BATCH]
        small = iter(_solve_small([level for level in batch if fits(level)], limit))
        for level in batch:
            yield next(small) if fits(level) else solve_large(level, limit)


def moves_along(level: Level, route: Route) -> list[str]:
    return [
        f"{car.id}{new - old:+}"
        for before, after in pairwise(route)
        for car, old, new in zip(level.cars, before, after, strict=True)
        if old != new
    ]


def _solve_small(levels: Sequence[Level], limit: int) -> list[Route | LimitReached | None]:
    if not levels:
        return []
    fleet = Fleet(levels)
    layers: list[Keys] = []
    goals: list[Keys] = []
    wave, seen = Wave(fleet, fleet.starts), 0
    while len(wave.layer):
        goals.append(fleet.first_of_each(fleet.cleared(wave.layer)))
        wave.keep(fleet.count(goals[-1]) == 0)
        layers.append(wave.layer)
        seen += len(wave.layer)
        if seen > limit:
            if len(levels) == 1:
                return [_limit_reached(limit)]
            layers.clear()  # the limit is each level's own, so let the halves have it to themselves
            half = len(levels) // 2
            return _solve_small(levels[:half], limit) + _solve_small(levels[half:], limit)
        wave.advance()
    return [route[::-1] or None for route in _walk_back(fleet, layers, goals)]


def _walk_back(fleet: Fleet, layers: list[Keys], goals: list[Keys]) -> list[Route]:
    routes: list[Route] = [[] for _ in fleet.levels]
    walkers = goals[0][:0]
    for layer, arrivals in zip(reversed(layers), reversed(goals), strict=True):
        walkers = np.concatenate([fleet.step_into(walkers, layer) if len(walkers) else walkers, arrivals])
        for index, position in zip(fleet.level_of(walkers).tolist(), fleet.positions(walkers), strict=True):
            routes[index].append(position)
    return routes


def solve_large(level: Level, limit: int) -> Route | LimitReached | None:
    """Searches a level of any size, without NumPy. A position is a byte for each car."""
    lanes = lanes_of(level)
    red, goal = level.cars.index(level.main), level.goal
    start = bytes(level.position)
    parents: dict[bytes, bytes | None] = {start: None}
    queue = [start]
    for position in queue:
        if position[red] == goal:
            return _route_to(position, parents)
        taken = sum(lane.body[offset] for lane, offset in zip(lanes, position, strict=True))
        for car, (lane, here) in enumerate(zip(lanes, position, strict=True)):
            for step, needs in ((-1, lane.behind), (1, lane.ahead)):
                offset = here
                while not needs[offset] & taken:
                    offset += step
                    moved = b"%b%c%b" % (position[:car], offset, position[car + 1 :])
                    if moved not in parents:
                        parents[moved] = position
                        queue.append(moved)
                        if car == red and offset == goal:
                            return _route_to(moved, parents)
        if len(parents) > limit:
            return _limit_reached(limit)
    return None


def _route_to(end: bytes, parents: dict[bytes, bytes | None]) -> Route:
    route = [end]
    while parent := parents[route[-1]]:
        route.append(parent)
    return [tuple(position) for position in reversed(route)]
