"""Rush Hour's things in the page's language."""

from webapp.games.rush_hour.library import Card
from webapp.games.rush_hour.rules import Move
from webapp.web.language import gettext as _


def series(id: str) -> str:
    return {
        "gate": _("Clear Gate"),
        "classic": _("Classic"),
        "walls": _("Walls"),
        "exits": _("Other Exits"),
        "sizes": _("Other Sizes"),
        "daily": _("Daily"),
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


def slide_sentence(direction: str) -> str:
    """With fields that the page's script fills in too."""
    return {
        "left": _("Car {car}: {steps} left."),
        "right": _("Car {car}: {steps} right."),
        "up": _("Car {car}: {steps} up."),
        "down": _("Car {car}: {steps} down."),
    }[direction]


def slide(move: Move) -> str:
    return slide_sentence(move.direction).format(car=move.car_id, steps=move.steps)
