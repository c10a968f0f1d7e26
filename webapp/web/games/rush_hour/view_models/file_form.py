"""The form that opens a level file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.refusals import Refusal
from webapp.games.rush_hour.red_car import WhichRedCar
from webapp.web.language import gettext as _


class Field(NamedTuple):
    name: str
    label: str
    value: str


@dataclass(frozen=True)
class FileForm:
    text: str
    red_cars: Mapping[str, str]  # to choose from, if the file leaves it open
    options: Sequence[Field]
    options_open: bool


def file_form(typed: Mapping[str, str], error: Refusal | None) -> FileForm:
    candidates = error.candidates if isinstance(error, WhichRedCar) else ()
    red_cars = {id: id for id in candidates}
    labels = {
        "number": _("Which level, if the file has several"),
        "main": _("The red car's letter, if it is not X or A"),
        "size": _("The board's size, if a CSV file leaves the last rows empty"),
    }
    options_open = any(typed.get(name) for name in labels)
    if red_cars:
        del labels["main"]  # the radio buttons take its place
    options = [Field(name, label, typed.get(name, "")) for name, label in labels.items()]
    return FileForm(typed.get("text", ""), red_cars, options, options_open)
