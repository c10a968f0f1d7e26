"""The editor's controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.rush_hour.letters import write_letters
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Level
from webapp.web.language import gettext as _
from webapp.web.language import pgettext


class CellButton(NamedTuple):
    number: int
    x: int
    y: int
    label: str
    pressed: bool


class Choice(NamedTuple):
    legend: str
    name: str
    labels: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Sketch:
    cells: Sequence[CellButton]
    choices: Sequence[Choice]
    sizes: Sequence[int]
    anchor: int | None  # the first cell of a car that waits for its last


def sketch_of(level: Level, tool: str, anchor: int | None) -> Sketch:
    return Sketch(_cells(level, anchor), _choices(level, tool), range(MIN_SIZE, MAX_SIZE + 1), anchor)


def _cells(level: Level, anchor: int | None) -> list[CellButton]:
    contents = {".": _("empty"), "x": _("Wall")}
    cells = []
    for number, letter in enumerate(write_letters(level)):
        y, x = divmod(number, level.board_size)
        place = _("Row %(row)s, column %(column)s", row=y + 1, column=x + 1)
        cells.append(CellButton(number, x, y, f"{place}: {contents.get(letter, letter)}", number == anchor))
    return cells


def _choices(level: Level, tool: str) -> list[Choice]:
    tools = {"car": _("Car"), "red": _("Red car"), "wall": _("Wall"), "erase": _("Eraser")}
    sides = {"right": _("Right"), "left": _("Left"), "bottom": _("Bottom"), "top": _("Top")}
    rules = {"off": _("Any car"), "on": _("The red car only")}
    return [
        Choice(pgettext("editor", "Draw"), "tool", tools, tool),
        Choice(_("Exit"), "side", sides, level.exit),
        Choice(_("The exit cell is for"), "rule", rules, "on" if level.keep_exit_clear else "off"),
    ]
