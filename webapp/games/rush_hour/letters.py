"""A board as one letter for each cell."""

from collections import defaultdict
from collections.abc import Iterator
from math import isqrt

from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour.level import BadCar, Car, Cell, Draft, Level, Wall, check_size
from webapp.games.rush_hour.red_car import red_id, usual_letters, with_red

EMPTY = ".o"
WALL = "x"


def read_letters(letters: str, main: str | None = None) -> Draft:
    """Reads a classic level from its cells in reading order. The red car is `main`, else X, else A."""
    draft = read_cells(letters)
    return with_red(draft, red_id([car.id for car in draft.cars], main, usual_letters(draft)))


def read_cells(letters: str) -> Draft:
    """Reads the cars and walls, with no car red yet."""
    check_letters(letters)
    size = isqrt(len(letters))
    if size * size != len(letters):
        raise Malformed("A board has as many rows as columns, but this has %(count)s cells.", count=len(letters))
    check_size(size)
    cells: dict[str, list[Cell]] = defaultdict(list)
    for index, letter in enumerate(letters):
        if letter not in EMPTY:
            cells[letter].append((index % size, index // size))
    walls = tuple(Wall(x, y) for x, y in cells.pop(WALL, ()))
    cars = tuple(_car(letter, cells[letter]) for letter in sorted(cells))
    return Draft(cars, size, walls, keep_exit_clear=False)


def check_letters(letters: str) -> None:
    for letter in letters:
        if not letter.isalpha() and letter not in EMPTY:
            raise BadCar("“%(car)s” is not a letter. Use . for an empty cell.", car=excerpt(letter))


def _car(letter: str, cells: list[Cell]) -> Car:
    x, y = cells[0]
    orientation = "horizontal" if cells[-1][1] == y else "vertical"
    car = Car(id=letter, orientation=orientation, length=len(cells), x=x, y=y)  # type: ignore[arg-type]
    if car.cells != cells:
        raise BadCar("Car %(car)s is bent or broken: its letters must make one straight line.", car=letter)
    return car


def unused_letters(level: Level) -> Iterator[str]:
    used = {"X", WALL, *EMPTY, *(car.id for car in level.cars)}
    return (letter for letter in map(chr, range(0x100)) if letter.isalpha() and letter not in used)


def write_letters(level: Level) -> str:
    """Writes the cells in reading order, with X for the red car. A car whose id cannot stand for it gets a letter."""
    size = level.board_size
    cells = ["."] * size * size
    for wall in level.walls:
        cells[wall.y * size + wall.x] = WALL
    spare = unused_letters(level)
    for car in sorted(level.cars, key=lambda car: (car.y, car.x)):
        usable = len(car.id) == 1 and car.id.isalpha() and car.id not in "X" + WALL + EMPTY
        name = "X" if car.is_main else car.id if usable else next(spare)
        for x, y in car.cells:
            cells[y * size + x] = name
    return "".join(cells)
