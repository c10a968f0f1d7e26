"""Hints and reviews. One search of a level answers for every position, so it is remembered."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod

import numpy as np

from webapp.games.parts import Grade, Hint, Remark, Review
from webapp.games.refusals import Illegal
from webapp.games.rush_hour.clusters import by_distance
from webapp.games.rush_hour.fleet import Fleet, fits
from webapp.games.rush_hour.level import DEFAULT_SIZE, Level, Position
from webapp.games.rush_hour.rules import is_cleared
from webapp.games.rush_hour.solver import SITE_LIMIT, LimitReached, Route, moves_along, solve_all


class _Cluster:
    """Knows every position's distance from a clear."""

    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self.layers = by_distance(fleet, SITE_LIMIT)

    def next_step(self, position: Position) -> tuple[int, Position]:
        key = np.array([self._fleet.key(0, position)])
        for distance, (nearer, layer) in enumerate(pairwise(self.layers), 1):
            if layer.take(layer.searchsorted(key[0]), mode="clip") == key[0]:
                return distance, self._fleet.positions(self._fleet.step_into(key, nearer))[0]
        raise AssertionError("a game never leaves its cluster")


class _Routes:
    """Remembers the shortest routes that have been asked for, in a cluster that is too large to map."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._steps: dict[Position, tuple[int, Position]] = {}

    def next_step(self, position: Position) -> tuple[int, Position]:
        if position not in self._steps:
            if not (route := _route(self._level.at(position), SITE_LIMIT)):
                raise Illegal("This level has no solution.")
            self._steps |= {here: (len(route) - 1 - n, then) for n, (here, then) in enumerate(pairwise(route))}
        return self._steps[position]


@lru_cache(maxsize=64)
def _guide(level: Level) -> _Cluster | _Routes:
    cluster = _Cluster(Fleet([level])) if fits(level) else None
    return cluster if cluster and cluster.layers else _Routes(level)


def shortest(level: Level, limit: int) -> int | None:
    """Returns the length of a shortest solution, if there is one. Raises LimitReached."""
    route = _route(level, limit)
    return len(route) - 1 if route else None


def _route(level: Level, limit: int) -> Route | None:
    found = _search(level, limit)
    if isinstance(found, LimitReached):
        raise LimitReached(found.message, **found.values)
    return found


@lru_cache(maxsize=256)
def _search(level: Level, limit: int) -> Route | LimitReached | None:
    """Even giving up is cached, since a level that has been measured may then be asked for a hint."""
    (found,) = solve_all([level], limit)
    return found


def hint(level: Level, position: Position) -> Hint:
    remaining, then = _guide(level).next_step(position)
    return Hint(moves_along(level, [position, then])[0], remaining)


def can_surely_review(level: Level) -> bool:
    """Judges by the level's size, without a search. No 6×6 level has too many positions."""
    most_positions = prod(level.board_size - car.length + 1 for car in level.cars)
    return fits(level) and (level.board_size <= DEFAULT_SIZE or most_positions <= SITE_LIMIT)


def review(level: Level, positions: Sequence[Position]) -> Review:
    if not isinstance(_guide(level), _Cluster):
        raise Illegal("This level is too large for a review.")
    hints = [hint(level, position) for position in positions[:-1]]
    cleared = is_cleared(level.at(positions[-1]))
    values = [*(each.value for each in hints), 0 if cleared else hint(level, positions[-1]).value]
    remarks = []
    for move, best, after in zip(moves_along(level, list(positions)), hints, values[1:], strict=True):
        cost = after - best.value + 1
        grade = Grade.SLOWER if cost == 1 else Grade.BLUNDER
        remarks.append(Remark(move, grade, best.move, cost) if cost else Remark(move, Grade.BEST))
    return Review(values, remarks)
