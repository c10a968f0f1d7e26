"""What makes two levels the same, and the form in which one is published."""

from dataclasses import dataclass
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from webapp.games.making import Manuscript, Published
from webapp.games.refusals import Illegal
from webapp.games.rush_hour import library
from webapp.games.rush_hour.letters import unused_letters
from webapp.games.rush_hour.level import Level


@dataclass(frozen=True)
class PublishedLeaderboard:
    id: str


def problem_of(level: Level) -> str:
    """Names a problem by its cars, since a solution of a pasted copy, or from another start, spoils it too."""
    if card := library.by_family().get(level.family):
        return card.id
    lanes = sorted((car.orientation, car.lane, car.length, car.is_main) for car in level.cars)
    return f"cars-{_digest(level, lanes)}"


def manuscript_of(level: Level) -> Manuscript:
    if _is_a_daily(level):
        raise Illegal("These cars are kept for a daily challenge, so they cannot be published. Draw your own level.")
    cars = sorted((car.orientation, car.x, car.y, car.length, car.is_main) for car in level.cars)
    layout = msgspec.json.encode(_with_short_ids(level)).decode()
    return Manuscript(layout, _digest(level, cars), problem_of(level))


def level_of(published: Published) -> Level:
    return msgspec.json.decode(published.layout, type=Level)


def _is_a_daily(level: Level) -> bool:
    """Checks under both rules for the exit cell, since the rule seldom changes a solution."""
    cards = (library.by_family().get(replace(level, keep_exit_clear=keep).family) for keep in (False, True))
    return any(card and card.series == "daily" for card in cards)


def _with_short_ids(level: Level) -> Level:
    """Pages say a car's id aloud, so a long one could carry a message past the rules for titles."""
    letters = unused_letters(level)
    cars = (car if car.id_fits_roof else replace(car, id=next(letters)) for car in level.cars)
    return replace(level, cars=tuple(cars))


def _digest(level: Level, cars: object) -> str:
    """The digest is stored, so it must never change."""
    walls = sorted((wall.x, wall.y) for wall in level.walls)
    described = msgspec.json.encode([level.board_size, level.exit, level.keep_exit_clear, walls, cars])
    return sha256(described).hexdigest()[:24]
