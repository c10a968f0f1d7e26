"""The car park. Its parts are hashable and work things out only when asked, so their HTML can be cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.contract import Viewpoint
from webapp.games.rush_hour.level import LONGEST_SHOWN_ID, Car, Level, Wall
from webapp.games.rush_hour.view import Stop, View, view_of
from webapp.web.games.rush_hour import names
from webapp.web.language import gettext as _

_CELL = 100  # in the units of cars.svg
_PAINTS = 9  # in style.css


class GateView(NamedTuple):
    x: int
    y: int
    kept_clear: bool


class WallView(NamedTuple):
    wall: Wall

    @property
    def label(self) -> str:
        return _("Wall at row %(row)s, column %(column)s", row=self.wall.y + 1, column=self.wall.x + 1)


class CarView(NamedTuple):
    car: Car
    number: int
    exit_is_behind: bool  # on the left or at the top
    selected: bool
    hinted: bool

    @property
    def classes(self) -> str:
        classes = ["car", _footprint(self.car), paint(self.car)]
        if self.flipped:
            classes.append("flipped")
        if self.hinted:
            classes.append("hinted")
        return " ".join(classes)

    @property
    def flipped(self) -> bool:
        """The red car faces the exit. A third of the others face backwards, for variety."""
        return self.exit_is_behind if self.car.is_main else _checksum(self.car) % 3 == 1

    @property
    def label(self) -> str:
        return names.car(self.car)

    @property
    def sprite(self) -> str:
        model = "racer" if self.car.is_main else "car"
        return f"{model}-{self.car.length}"

    @property
    def view_box(self) -> str:
        length = self.car.length * _CELL
        return f"0 0 {length} {_CELL}" if self.car.horizontal else f"0 0 {_CELL} {length}"

    @property
    def transform(self) -> str | None:
        """The sprites lie across, so a car in a column needs a quarter turn."""
        return None if self.car.horizontal else f"matrix(0 1 -1 0 {_CELL} 0)"

    @property
    def letter(self) -> str | None:
        return self.car.id if len(self.car.id) <= LONGEST_SHOWN_ID else None


class StopView(NamedTuple):
    stop: Stop

    @property
    def label(self) -> str:
        return names.slide(self.stop.move)


@dataclass(frozen=True)
class Lot:
    size: int
    classes: str
    label: str
    gate: GateView
    walls: Sequence[WallView]
    cars: Sequence[CarView]
    hint_classes: str | None  # of the outline where the hint would leave its car
    stops: Sequence[StopView]


def lot_of(view: View) -> Lot:
    level = view.level
    gate = GateView(*level.exit_cell, level.keep_exit_clear)
    classes = f"lot size-{level.board_size} exit-{level.exit}"
    return Lot(
        size=level.board_size,
        classes=f"{classes} cleared" if view.cleared else classes,
        label=_label(level, gate),
        gate=gate,
        walls=[WallView(wall) for wall in level.walls],
        cars=_cars(view),
        hint_classes=_hint_classes(view),
        stops=[StopView(stop) for stop in view.stops],
    )


def lot_at_start(level: Level) -> Lot:
    return lot_of(view_of(level, level.position, None, Viewpoint()))


def paint(car: Car) -> str:
    """The class that colours it. It goes by the id, so a car keeps its colour wherever it is shown."""
    return "red" if car.is_main else f"paint-{(_checksum(car) + 7) % _PAINTS}"


def _label(level: Level, gate: GateView) -> str:
    return _(
        "Car park of %(size)s by %(size)s. The exit is beside row %(row)s, column %(column)s.",
        size=level.board_size,
        row=gate.y + 1,
        column=gate.x + 1,
    )


def _cars(view: View) -> list[CarView]:
    exit_is_behind = view.level.goal == 0
    hinted_id = view.hint.car_id if view.hint else None
    return [
        CarView(car, number, exit_is_behind, selected=car is view.selected, hinted=car.id == hinted_id)
        for number, car in enumerate(view.level.cars)
    ]


def _hint_classes(view: View) -> str | None:
    if not view.hint or not view.hinted:
        return None
    return f"hint {view.hint.direction}wards {_footprint(view.hinted)}"


def _footprint(car: Car) -> str:
    """The classes that give an element the car's shape and place."""
    lie = "across" if car.horizontal else "down"
    return f"{lie} length-{car.length} x-{car.x} y-{car.y}"


def _checksum(car: Car) -> int:
    return sum(car.id.encode())
