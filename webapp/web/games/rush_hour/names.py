"""Rush Hour's things in the page's language."""

from webapp.games.rush_hour.level import Car
from webapp.games.rush_hour.library import SERIES, Card
from webapp.games.rush_hour.rules import Direction, Move
from webapp.web.language import gettext as _

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def series(id: str) -> str:
    return {
        "gate": _("Clear Gate"),
        "classic": _("Classic"),
        "walls": _("Walls"),
        "exits": _("Other Exits"),
        "sizes": _("Other Sizes"),
        "daily": _("Daily"),
    }[id]


def with_series_ids(typed: str) -> str:
    """Puts each series' id in place of its name, so that a level can be typed as the page names it."""
    for id in SERIES:
        typed = typed.replace(series(id), id)
    return typed


def about_series(id: str) -> str:
    return {
        "gate": _("Only the red car may use the striped cell at the gate."),
        "classic": _("Any car may use any cell."),
        "walls": _("Walls never move."),
        "exits": _("The gate is on another side."),
        "sizes": _("Smaller and larger car parks."),
    }[id]


def grade(id: str) -> str:
    return {
        "beginner": _("Beginner"),
        "intermediate": _("Intermediate"),
        "advanced": _("Advanced"),
        "expert": _("Expert"),
        "master": _("Master"),
    }[id]


def level(card: Card) -> str:
    return f"{series(card.series)} {card.number}"


def car(car: Car) -> str:
    """Says which car it is and where it stands."""
    if car.horizontal:
        sentence = _("Car {car}: row {lane}, columns {first} to {last}")
    else:
        sentence = _("Car {car}: column {lane}, rows {first} to {last}")
    name = car.id + _(" (red)") if car.is_main else car.id
    return sentence.format(car=name, lane=car.lane + 1, first=car.offset + 1, last=car.offset + car.length)


def slide_sentences() -> dict[Direction, str]:
    """Returns the sentences with their fields open, since the page's script fills them in too."""
    return {
        "left": _("Car {car}: left by {steps}."),
        "right": _("Car {car}: right by {steps}."),
        "up": _("Car {car}: up by {steps}."),
        "down": _("Car {car}: down by {steps}."),
    }


def slide(move: Move) -> str:
    return slide_sentences()[move.direction].format(car=move.car_id, steps=move.steps)


def with_arrow(move: Move) -> str:
    """Writes B+2 as B↓2."""
    return f"{move.car_id}{_ARROWS[move.direction]}{move.steps}"
