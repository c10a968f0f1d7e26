"""Sliding cars: the rules of docs/rules.md as pure functions, and the notation of a move."""

import re
from typing import Literal

import msgspec
from msgspec.structs import astuple, replace

from webapp.games.refusals import Illegal, Malformed, excerpt
from webapp.games.rush_hour.level import Car, Level

Direction = Literal["left", "right", "up", "down"]

_NOTATION = re.compile(r"(.+)([+-][1-9][0-9]?)")


class Move(msgspec.Struct, frozen=True, rename="camel"):
    car_id: str
    direction: Direction
    steps: int

    @property
    def distance(self) -> int:
        return self.steps if self.direction in ("right", "down") else -self.steps

    def __str__(self) -> str:
        return f"{self.car_id}{self.distance:+}"


class GameState(Level, frozen=True, rename="camel"):
    move_count: int = 0
    is_cleared: bool = False
    history: tuple[Move, ...] = ()


def new_game(level: Level) -> GameState:
    return GameState(*astuple(level))


def get_occupied_grid(state: Level) -> list[list[str | None]]:
    """Returns the id of the car on each cell, indexed `[y][x]`. Walls are not cars."""
    grid: list[list[str | None]] = [[None] * state.board_size for _ in range(state.board_size)]
    for car in state.cars:
        for x, y in car.cells:
            grid[y][x] = car.id
    return grid


def is_move_legal(state: GameState, move: Move) -> bool:
    try:
        _check(state, move)
    except Illegal:
        return False
    return True


def apply_move(state: GameState, move: Move) -> GameState:
    """Returns the state after a move, or raises Illegal with the reason if it cannot be made."""
    _check(state, move)
    return _shift(state, move.car_id, move.distance, (*state.history, move))


def undo(state: GameState) -> GameState:
    """Returns the state before the last move, or the same state if there is none."""
    if not state.history:
        return state
    last = state.history[-1]
    return _shift(state, last.car_id, -last.distance, state.history[:-1])


def is_cleared(state: Level) -> bool:
    return state.main.offset == state.goal


def legal_moves(level: Level) -> list[Move]:
    if is_cleared(level):
        return []
    grid = get_occupied_grid(level)
    return [
        slide(car, sign * steps)
        for car in level.cars
        for sign in (-1, 1)
        for steps in range(1, _room(level, grid, car, sign)[0] + 1)
    ]


def slide(car: Car, distance: int) -> Move:
    back, forth = _directions(car)
    return Move(car.id, forth if distance > 0 else back, abs(distance))


def parse_move(level: Level, text: str) -> Move:
    if not (match := _NOTATION.fullmatch(text)):
        raise Malformed("“%(move)s” is not a move. Write a car and a distance, such as B+2.", move=excerpt(text))
    return slide(_find_car(level, match[1]), int(match[2]))


def _directions(car: Car) -> tuple[Direction, Direction]:
    return ("left", "right") if car.horizontal else ("up", "down")


def _find_car(level: Level, car_id: str) -> Car:
    for car in level.cars:
        if car.id == car_id:
            return car
    raise Illegal("There is no car %(car)s.", car=excerpt(car_id))


def _check(state: Level, move: Move) -> None:
    if is_cleared(state):
        raise Illegal("The game is over.")
    car = _find_car(state, move.car_id)
    if move.direction not in _directions(car) or move.steps < 1:
        raise Illegal("Car %(car)s only moves along its own lane.", car=car.id)
    room, obstacle = _room(state, get_occupied_grid(state), car, 1 if move.distance > 0 else -1)
    if move.steps > room:
        raise obstacle


def _room(level: Level, grid: list[list[str | None]], car: Car, sign: int) -> tuple[int, Illegal]:
    """Returns how far a car can slide one way, and what stops it there."""
    kept_clear = level.exit_cell if level.keep_exit_clear and not car.is_main else None
    ahead = range(car.offset + car.length, level.board_size) if sign > 0 else range(car.offset - 1, -1, -1)
    for room, offset in enumerate(ahead):
        x, y = car.cell_at(offset)
        if other := grid[y][x]:
            return room, Illegal("Car %(other)s is in the way.", other=other)
        if any(wall.x == x and wall.y == y for wall in level.walls):
            return room, Illegal("A wall is in the way.")
        if (x, y) == kept_clear:
            return room, Illegal("Only the red car may use the exit cell.")
    return len(ahead), Illegal("Car %(car)s would leave the car park.", car=car.id)


def _shift(state: GameState, car_id: str, distance: int, history: tuple[Move, ...]) -> GameState:
    cars = tuple(car.at(car.offset + distance) if car.id == car_id else car for car in state.cars)
    count = state.move_count + len(history) - len(state.history)
    moved = replace(state, cars=cars, move_count=count, history=history)
    return replace(moved, is_cleared=is_cleared(moved))
