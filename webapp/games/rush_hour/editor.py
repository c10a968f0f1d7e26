"""Drawing a level. Each stroke gives a valid level or a refusal, so there is always one to play and to solve."""

from collections.abc import Mapping
from typing import Literal, cast

from msgspec.structs import astuple, replace

from webapp.games.reading import read_choice, read_switch
from webapp.games.refusals import Illegal
from webapp.games.rush_hour.clusters import hardest, hardest_large
from webapp.games.rush_hour.fleet import fits
from webapp.games.rush_hour.letters import read_letters, unused_letters, write_letters
from webapp.games.rush_hour.level import MAX_SIZE, Car, Cell, Draft, Exit, Level, Wall, checked
from webapp.games.rush_hour.solver import SITE_LIMIT

TOOLS = ("car", "red", "wall", "move", "erase")
EXITS = ("right", "left", "bottom", "top")
_BLANK = "." * 13 + "XX" + "." * 21
_LARGE_LIMIT = 40_000  # positions, for a level that is too large for a Fleet


def to_query(level: Level) -> dict[str, str]:
    """Puts a whole level into an address, so that sharing one stores nothing."""
    return {"board": write_letters(level), "exit": level.exit, "keep": "on" if level.keep_exit_clear else "off"}


def from_query(query: Mapping[str, str]) -> Level:
    draft = read_letters(query.get("board", _BLANK)[: MAX_SIZE**2 + 1])
    exit = cast(Exit, read_choice(query, "exit", EXITS)) if query.get("exit") else None
    return checked(replace(draft, exit=exit, keep_exit_clear=read_switch(query, "keep")))


def _changed(level: Level, **changes: object) -> Level:
    """What a stroke can get wrong is refused here, since `checked` speaks to someone who wrote a file."""
    level = replace(level, **changes)
    if level.exit_cell in level.main.cells:
        raise Illegal("The red car would already be at the exit. Put it further back.")
    if level.keep_exit_clear and any(level.exit_cell in car.cells for car in level.cars):
        raise Illegal("The striped cell at the exit is for the red car only, so no other car may stand there.")
    size, cars, walls, exit, keep_exit_clear = astuple(level)
    return checked(Draft(cars, size, walls, exit, keep_exit_clear))


def _cleared(level: Level, cells: list[Cell]) -> Level:
    """Removes whatever stands on the cells, apart from the red car."""
    cars = tuple(car for car in level.cars if car.is_main or not set(car.cells) & set(cells))
    return replace(level, cars=cars, walls=tuple(wall for wall in level.walls if (wall.x, wall.y) not in cells))


def draw(level: Level, tool: str, start: Cell, end: Cell) -> Level:
    """Draws a stroke along a row or a column, which replaces what it covers."""
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    cells = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    if tool != "red" and set(cells) & set(level.main.cells):
        raise Illegal("The red car stays. Drag it somewhere else to move it.")
    rest = _cleared(level, cells)
    if tool == "erase" or (tool == "wall" and len(level.walls) - len(rest.walls) == len(cells)):
        return rest
    if tool == "wall":
        return _changed(rest, walls=(*rest.walls, *(Wall(*cell) for cell in cells)))
    if len(cells) not in (2, 3):
        raise Illegal("A car is two or three cells in a line.")
    orientation: Literal["horizontal", "vertical"] = "horizontal" if top == bottom else "vertical"
    car = Car(id=next(unused_letters(rest)), orientation=orientation, length=len(cells), x=left, y=top)
    if tool == "car":
        return _changed(rest, cars=(*rest.cars, car))
    others = (other for other in rest.cars if not other.is_main)
    exit = level.exit
    if car.horizontal != level.main.horizontal:
        exit = "right" if car.horizontal else "bottom"
    return _changed(rest, cars=(replace(car, id="X", is_main=True), *others), exit=exit)


def car_on(level: Level, cell: Cell) -> Car:
    for car in level.cars:
        if cell in car.cells:
            return car
    raise Illegal("There is no car there. Pick the car that you want to move.")


def carried(level: Level, start: Cell, end: Cell) -> Level:
    """Lifts the car on `start`, and puts that part of it down on `end`, or as near as the kerb allows."""
    car = car_on(level, start)
    width, height = (car.length, 1) if car.horizontal else (1, car.length)
    x = max(0, min(car.x + end[0] - start[0], level.board_size - width))
    y = max(0, min(car.y + end[1] - start[1], level.board_size - height))
    moved = replace(car, x=x, y=y)
    taken = {cell for other in level.cars if other is not car for cell in other.cells}
    if set(moved.cells) & (taken | {(wall.x, wall.y) for wall in level.walls}):
        raise Illegal("There is no room for the car there. Put it on empty cells.")
    return _changed(level, cars=tuple(moved if other is car else other for other in level.cars))


def resized(level: Level, size: int) -> Level:
    """Changes the board's size, and drops whatever no longer fits."""
    outside = [(x, y) for x in range(MAX_SIZE) for y in range(MAX_SIZE) if max(x, y) >= size]
    if set(level.main.cells) & set(outside):
        raise Illegal("The red car would not fit. Move it towards the top left first.")
    return _changed(_cleared(level, outside), board_size=size)


def with_exit(level: Level, exit: str) -> Level:
    """Turns the cars and walls with the exit, so that the puzzle stays the same."""
    if (exit in ("left", "right")) != level.main.horizontal:
        level = _transposed(level)
    if (exit in ("left", "top")) != (level.exit in ("left", "top")):
        level = _mirrored(level)
    return _changed(level, exit=exit)


def _transposed(level: Level) -> Level:
    cars = tuple(
        replace(car, x=car.y, y=car.x, orientation="vertical" if car.horizontal else "horizontal") for car in level.cars
    )
    return replace(level, cars=cars, walls=tuple(Wall(wall.y, wall.x) for wall in level.walls))


def _mirrored(level: Level) -> Level:
    last, across = level.board_size - 1, level.main.horizontal

    def flip(x: int, y: int) -> Cell:
        return (last - x, y) if across else (x, last - y)

    corners = [min(flip(*cell) for cell in car.cells) for car in level.cars]
    cars = tuple(replace(car, x=x, y=y) for car, (x, y) in zip(level.cars, corners, strict=True))
    return replace(level, cars=cars, walls=tuple(Wall(*flip(wall.x, wall.y)) for wall in level.walls))


def with_rule(level: Level, keep_exit_clear: bool) -> Level:
    return _changed(level, keep_exit_clear=keep_exit_clear)


def harder(level: Level, shortest: int | None) -> Level:
    """`shortest` is the length of the level's shortest solution, if it has one."""
    if shortest is None:
        raise Illegal("This level has no solution yet. Move or erase a car, and then make it harder.")
    found = hardest([level], SITE_LIMIT)[0] if fits(level) else hardest_large(level, _LARGE_LIMIT)
    if not found:
        raise Illegal("These cars can stand in too many ways to try them all. Add walls, or use a smaller size.")
    distance, farthest = found
    if distance == shortest:
        raise Illegal("These cars are already as hard as they can be. Add a car, and try again.")
    return farthest
