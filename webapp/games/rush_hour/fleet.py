"""Breadth-first search of many small levels at once, a whole layer in each NumPy call.

A position is one 64-bit key: the level's index, then three bits for each car's offset. Sorted keys
keep each level's positions together, and one sort finds a layer's new positions.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from webapp.games.rush_hour.lanes import BLOCKED, Lane, lanes_of
from webapp.games.rush_hour.level import Level, Position

Keys = NDArray[np.int64]

MAX_CARS = 18
MAX_LEVELS = 256  # 8 bits, which leaves one for the sign and one for the tag in `_without`
_OFFSETS = 8
_CHUNK = 8192  # positions expanded at a time, so that the working arrays stay in the cache
_SIEVE_BITS = 16
_MIX = np.uint64(0x9E3779B97F4A7C15)
_NO_CAR = Lane((), (), ())


def fits(level: Level) -> bool:
    return level.board_size <= 8 and len(level.cars) <= MAX_CARS


@lru_cache(maxsize=4096)
def _padded(lane: Lane) -> bytes:
    rows = [[*masks, *[pad] * _OFFSETS][:_OFFSETS] for masks, pad in zip(lane, (0, BLOCKED, BLOCKED), strict=True)]
    return np.array([[mask % 2**64 for mask in row] for row in rows], np.uint64).tobytes()


class Fleet:
    def __init__(self, levels: Sequence[Level]) -> None:
        assert len(levels) <= MAX_LEVELS
        self.levels = levels
        cars = max(len(level.cars) for level in levels)
        self._level_shift = 3 * cars
        self._shifts = 3 * np.arange(cars)[:, None]
        self._car_spots = _OFFSETS * np.arange(cars)[:, None]
        self._level_spots = _OFFSETS * cars
        lanes = (lane for level in levels for lane in lanes_of(level) + [_NO_CAR] * (cars - len(level.cars)))
        masks = np.frombuffer(b"".join(map(_padded, lanes)), np.int64).reshape(-1, 3, _OFFSETS)
        # Each is indexed by a spot: one offset of one car of one level.
        self._body, self._behind, self._ahead = (masks[:, kind].ravel() for kind in range(3))
        self._red_shift = np.array([3 * level.cars.index(level.main) for level in levels])
        self._goal = np.array([level.goal for level in levels])
        self.starts = np.array([self.key(index, level.position) for index, level in enumerate(levels)], np.int64)

    def key(self, index: int, position: Position) -> int:
        return index << self._level_shift | sum(offset << 3 * car for car, offset in enumerate(position))

    def positions(self, keys: Keys) -> list[Position]:
        rows = zip(self.level_of(keys).tolist(), (keys >> self._shifts & 7).T.tolist(), strict=True)
        return [tuple(offsets[: len(self.levels[index].cars)]) for index, offsets in rows]

    def level_of(self, keys: Keys) -> Keys:
        return keys >> self._level_shift

    def count(self, keys: Keys) -> Keys:
        """Counts how many of the sorted keys each level has."""
        return np.diff(np.searchsorted(keys, np.arange(len(self.levels) + 1) << self._level_shift))

    def cleared(self, keys: Keys) -> Keys:
        level = self.level_of(keys)
        found: Keys = keys[keys >> self._red_shift[level] & 7 == self._goal[level]]
        return found

    def first_of_each(self, keys: Keys) -> Keys:
        return keys[np.unique(self.level_of(keys), return_index=True)[1]]

    def step_into(self, keys: Keys, layer: Keys) -> Keys:
        """Takes one key of each level, and returns its lowest neighbour in the sorted layer."""
        near = np.sort(np.concatenate(list(self.slides(keys))))
        return self.first_of_each(near[layer.take(np.searchsorted(layer, near), mode="clip") == near])

    def slides(self, keys: Keys) -> Iterator[Keys]:
        """Yields every position one move away: all the one-cell slides one way, then those that go further."""
        spots = keys >> self._shifts  # one row for each car
        spots &= 7
        spots += self._car_spots
        spots += self.level_of(keys) * self._level_spots
        taken = np.bitwise_or.reduce(self._body.take(spots), axis=0)
        for step, needs in ((-1, self._behind), (1, self._ahead)):
            blocked = needs.take(spots)
            blocked &= taken
            movers = (blocked == 0).ravel().nonzero()[0]
            car = movers // len(keys)
            source = movers - car * len(keys)
            spot, moved, cells, stride = spots.take(movers), keys.take(source), taken.take(source), step << 3 * car
            while len(moved):
                moved = moved + stride
                yield moved
                spot += step
                (free,) = (needs.take(spot) & cells == 0).nonzero()
                spot, moved, cells, stride = spot.take(free), moved.take(free), cells.take(free), stride.take(free)


class Wave:
    """A wave is a search in progress. `layer` has the sorted positions at the current depth."""

    def __init__(self, fleet: Fleet, layer: Keys) -> None:
        self.layer = layer
        self._fleet = fleet
        self._previous = layer[:0]
        self._sieve = np.full(1 << _SIEVE_BITS, -1)

    def keep(self, levels: NDArray[np.bool_]) -> None:
        """Stops searching the other levels."""
        if not levels.all():
            self.layer = self.layer[levels.take(self._fleet.level_of(self.layer))]

    def advance(self) -> None:
        """Moves can be taken back, so a neighbour is new unless it is in this layer or the one before."""
        near: list[Keys] = []
        for number, start in enumerate(range(0, len(self.layer), _CHUNK), 1):
            near += map(self._sift, self._fleet.slides(self.layer[start : start + _CHUNK]))
            if number % 32 == 0:  # a very wide layer's repeats would fill the memory
                near = [_without(near)]
        self.layer, self._previous = _without(near, self.layer, self._previous), self.layer

    def _sift(self, keys: Keys) -> Keys:
        """Drops most keys that were met before, for far less than sorting them costs. It drops no others."""
        slots = (keys.view(np.uint64) * _MIX >> 64 - _SIEVE_BITS).view(np.int64)
        (unmet,) = (self._sieve.take(slots) != keys).nonzero()
        sifted: Keys = keys.take(unmet)
        self._sieve[slots.take(unmet)] = sifted
        return sifted


def _without(parts: list[Keys], *known: Keys) -> Keys:
    """Returns the distinct keys of `parts` that are not known, sorted."""
    tagged = np.concatenate([np.array([-2]), *known, *parts])
    tagged <<= 1
    tagged[1 + sum(map(len, known)) :] |= 1  # sorts a key after its known twin
    tagged.sort()
    first = tagged[1:].take(np.flatnonzero(tagged[1:] - tagged[:-1] > 1))
    new: Keys = first.take(np.flatnonzero(first & 1)) >> 1
    return new
