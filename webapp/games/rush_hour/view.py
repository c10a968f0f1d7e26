"""A car park as a page draws it."""

from dataclasses import dataclass

from webapp.games.contract import Viewpoint
from webapp.games.rush_hour.level import Car, Level, Position
from webapp.games.rush_hour.library import Card, stars_for
from webapp.games.rush_hour.rules import Move, is_cleared, legal_moves, parse_move


@dataclass(frozen=True)
class Stop:
    """Marks a place that the selected car can slide to, on the cell that its leading end would reach."""

    move: Move
    x: int
    y: int


@dataclass(frozen=True)
class View:
    level: Level  # with the cars where they stand
    start: Level
    card: Card | None
    shortest: int | None  # if it is known
    unsolved: bool  # the solver found no solution, or gave up
    cleared: bool
    selected: Car | None
    stops: list[Stop]
    hint: Move | None
    hinted: Car | None  # where the hint would leave its car

    def stars(self, moves: int) -> int:
        return stars_for(moves, self.shortest or 0)


def view_of(
    start: Level,
    position: Position,
    card: Card | None,
    viewpoint: Viewpoint,
    *,
    shortest: int | None = None,
    unsolved: bool = False,
) -> View:
    level = start.at(position)
    selected = next((car for car in level.cars if viewpoint.playing and car.id == viewpoint.draft), None)
    stops = [_stop(selected, move) for move in legal_moves(level) if move.car_id == selected.id] if selected else []
    hint = parse_move(level, viewpoint.hint) if viewpoint.hint else None
    hinted = next((car.at(car.offset + hint.distance) for car in level.cars if hint and car.id == hint.car_id), None)
    return View(level, start, card, shortest, unsolved, is_cleared(level), selected, stops, hint, hinted)


def _stop(car: Car, move: Move) -> Stop:
    cells = car.at(car.offset + move.distance).cells
    return Stop(move, *cells[-1 if move.distance > 0 else 0])
