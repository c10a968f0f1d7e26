"""The editor's controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.rush_hour.letters import write_letters
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Level
from webapp.games.rush_hour.rules import get_occupied_grid
from webapp.web.games.rush_hour.history import History
from webapp.web.language import gettext as _
from webapp.web.language import pgettext


class CellButton(NamedTuple):
    number: int
    x: int
    y: int
    label: str
    pressed: bool
    car_id: str | None  # of the car on it


class Choice(NamedTuple):
    legend: str
    name: str
    labels: Mapping[str, str]
    chosen: str


class Command(NamedTuple):
    """A button of the editor's form."""

    id: str
    label: str
    icon: str
    enabled: bool = True
    key: str | None = None


@dataclass(frozen=True)
class Sketch:
    cells: Sequence[CellButton]
    choices: Sequence[Choice]
    sizes: Sequence[int]
    anchor: int | None  # the first cell of a stroke that waits for its last
    history: str | None  # as the form carries it
    commands: Sequence[Command]
    advice: str


def sketch_of(level: Level, tool: str, anchor: int | None, history: History) -> Sketch:
    return Sketch(
        _cells(level, anchor),
        _choices(level, tool),
        sizes=range(MIN_SIZE, MAX_SIZE + 1),
        anchor=anchor,
        history=history.write(),
        commands=_commands(history),
        advice=_advice(tool, anchor),
    )


def _commands(history: History) -> list[Command]:
    return [
        Command("undo", _("Undo"), "undo", bool(history.past), "Control+z"),
        Command("redo", _("Redo"), "redo", bool(history.future), "Control+y"),
        Command("harder", _("Make it harder"), "chart"),
        Command("afresh", _("Start afresh"), "bin"),
    ]


def _advice(tool: str, anchor: int | None) -> str:
    if anchor is not None:
        return _("Now pick where it should go.") if tool == "move" else _("Now pick the car's other end.")
    if tool == "move":
        return _("Drag a car to its new place, or pick it and then the place.")
    if tool in ("wall", "erase"):
        return _("Pick a cell, or drag over several. The arrow keys and Enter work too.")
    return _("Drag over two or three empty cells to draw a car, or pick its two ends. Drag a car to move it.")


def _cells(level: Level, anchor: int | None) -> list[CellButton]:
    contents = {".": _("empty"), "x": _("Wall")}
    cars = get_occupied_grid(level)
    cells = []
    for number, letter in enumerate(write_letters(level)):
        y, x = divmod(number, level.board_size)
        place = _("Row %(row)s, column %(column)s", row=y + 1, column=x + 1)
        label = f"{place}: {contents.get(letter, letter)}"
        cells.append(CellButton(number, x, y, label, number == anchor, cars[y][x]))
    return cells


def _choices(level: Level, tool: str) -> list[Choice]:
    tools = {"car": _("Car"), "red": _("Red car"), "wall": _("Wall"), "move": _("Move a car"), "erase": _("Eraser")}
    sides = {"right": _("Right"), "left": _("Left"), "bottom": _("Bottom"), "top": _("Top")}
    rules = {"off": _("Any car"), "on": _("The red car only")}
    return [
        Choice(pgettext("editor", "Draw"), "tool", tools, tool),
        Choice(_("Exit"), "side", sides, level.exit),
        Choice(_("The exit cell is for"), "rule", rules, "on" if level.keep_exit_clear else "off"),
    ]
