"""A car park: its cars, walls and exit, and what makes one valid."""

from typing import Literal, Self

import msgspec
from msgspec.structs import replace

from webapp.games.reading import read_as
from webapp.games.refusals import Malformed, excerpt

MIN_SIZE, DEFAULT_SIZE, MAX_SIZE = 4, 6, 12
MAX_ID_LENGTH = 64

Cell = tuple[int, int]
Exit = Literal["right", "left", "bottom", "top"]
Position = tuple[int, ...]  # each car's offset along its lane


class Car(msgspec.Struct, frozen=True, rename="camel", kw_only=True):
    id: str
    is_main: bool = False
    orientation: Literal["horizontal", "vertical"]
    length: int
    x: int
    y: int

    @property
    def horizontal(self) -> bool:
        return self.orientation == "horizontal"

    @property
    def id_fits_roof(self) -> bool:
        return len(self.id) <= 2

    @property
    def offset(self) -> int:
        return self.x if self.horizontal else self.y

    @property
    def lane(self) -> int:
        return self.y if self.horizontal else self.x

    @property
    def cells(self) -> list[Cell]:
        if self.horizontal:
            return [(x, self.y) for x in range(self.x, self.x + self.length)]
        return [(self.x, y) for y in range(self.y, self.y + self.length)]

    def cell_at(self, offset: int) -> Cell:
        return (offset, self.y) if self.horizontal else (self.x, offset)

    def at(self, offset: int) -> Self:
        return replace(self, x=offset) if self.horizontal else replace(self, y=offset)


class Wall(msgspec.Struct, frozen=True):
    x: int
    y: int


class Level(msgspec.Struct, frozen=True, rename="camel"):
    board_size: int
    cars: tuple[Car, ...]
    walls: tuple[Wall, ...]
    exit: Exit
    keep_exit_clear: bool

    @property
    def main(self) -> Car:
        return next(car for car in self.cars if car.is_main)

    @property
    def exit_cell(self) -> Cell:
        return self.main.cell_at(0 if self.exit in ("left", "top") else self.board_size - 1)

    @property
    def goal(self) -> int:
        """Returns the red car's offset when it covers the exit cell."""
        return 0 if self.exit in ("left", "top") else self.board_size - self.main.length

    @property
    def position(self) -> Position:
        return tuple(car.offset for car in self.cars)

    @property
    def family(self) -> object:
        """Returns a key that is equal for levels with the same cars in the same lanes, wherever the cars stand."""
        lanes = sorted((car.orientation, car.lane, car.length, car.is_main) for car in self.cars)
        return self.board_size, self.exit, self.keep_exit_clear, frozenset(self.walls), tuple(lanes)

    def at(self, position: Position) -> Self:
        cars = tuple(car.at(offset) for car, offset in zip(self.cars, position, strict=True))
        return replace(self, cars=cars)


class Draft(msgspec.Struct, frozen=True, rename="camel"):
    """A draft is a level as someone wrote it: unchecked, and perhaps leaving the exit to the defaults."""

    cars: tuple[Car, ...]
    board_size: int = DEFAULT_SIZE
    walls: tuple[Wall, ...] = ()
    exit: Exit | None = None
    keep_exit_clear: bool | None = None


class BadCar(Malformed):
    """One car is at fault. A file reader looks up `values["car"]` to add the line."""


def read_level(data: object) -> Level:
    return checked(read_as(Draft, data))


def checked(draft: Draft) -> Level:
    check_size(draft.board_size)
    taken = _place(draft)
    main = _only_red_car(draft.cars)
    exits: tuple[Exit, Exit] = ("right", "left") if main.horizontal else ("bottom", "top")
    if draft.exit not in (None, *exits):
        raise Malformed("The exit must be in the red car's lane: %(one)s or %(other)s.", one=exits[0], other=exits[1])
    level = Level(draft.board_size, draft.cars, draft.walls, draft.exit or exits[0], keep_exit_clear=False)
    parked = taken.get(level.exit_cell)
    if parked is main:
        raise BadCar("The red car %(car)s already stands on the exit. Is another car the red one?", car=main.id)
    if parked and draft.keep_exit_clear:
        raise BadCar("Car %(car)s stands on the exit cell, which this level keeps clear.", car=parked.id)
    return replace(level, keep_exit_clear=not parked if draft.keep_exit_clear is None else draft.keep_exit_clear)


def check_size(size: int) -> None:
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise Malformed(
            "A board is %(low)s to %(high)s cells wide, not %(size)s.", low=MIN_SIZE, high=MAX_SIZE, size=excerpt(size)
        )


def _only_red_car(cars: tuple[Car, ...]) -> Car:
    red = [car for car in cars if car.is_main]
    if not red:
        raise Malformed("The level has no red car.")
    if len(red) > 1:
        raise BadCar("Cars %(other)s and %(car)s are both red. Only one may be.", other=red[0].id, car=red[1].id)
    return red[0]


def _place(draft: Draft) -> dict[Cell, Car]:
    """Parks the cars one by one, and refuses the first that does not fit."""
    size = draft.board_size
    walls = {(wall.x, wall.y) for wall in draft.walls}
    if len(walls) < len(draft.walls) or not all(0 <= x < size and 0 <= y < size for x, y in walls):
        raise Malformed("Each wall needs a cell of its own on the board.")
    taken: dict[Cell, Car] = {}
    ids: set[str] = set()
    for car in draft.cars:
        if not 0 < len(car.id) <= MAX_ID_LENGTH or not car.id.isprintable():
            raise Malformed(
                "A car's name needs 1 to %(limit)s characters that can be seen, so it cannot be “%(id)s”.",
                limit=MAX_ID_LENGTH,
                id=excerpt(car.id),
            )
        if car.id in ids:
            raise BadCar("Two cars are called %(car)s.", car=car.id)
        ids.add(car.id)
        if car.length not in (2, 3):
            raise BadCar("Car %(car)s has length %(length)s, not 2 or 3.", car=car.id, length=excerpt(car.length))
        if not (0 <= car.lane < size and 0 <= car.offset <= size - car.length):
            raise BadCar("Car %(car)s is off the board.", car=car.id)
        for cell in car.cells:
            if cell in walls:
                raise BadCar("Car %(car)s overlaps a wall.", car=car.id)
            if cell in taken:
                raise BadCar("Car %(car)s overlaps car %(other)s.", car=car.id, other=taken[cell].id)
            taken[cell] = car
    return taken
