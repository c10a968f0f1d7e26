"""Thud & Tile's things in the page's language."""

from webapp.games.thud_and_tile.game import Mode
from webapp.web.language import gettext as _


def mode(mode: Mode) -> str:
    return _("Real time") if mode == Mode.REAL_TIME else _("Step by step")


def action(name: str) -> str:
    return {
        "L": _("Move left"),
        "R": _("Move right"),
        "D": _("Soft drop"),
        "H": _("Hard drop"),
        "C": _("Turn clockwise"),
        "A": _("Turn anticlockwise"),
        "pause": _("Pause"),
        "quit": _("Title screen"),
        "mute": _("Mute"),
    }[name]


def lesson_title(number: int) -> str:
    titles = [_("Chains"), _("Numbers and MAX-CHAIN"), _("Scoring"), _("Solid rows"), "EraseLine"]
    return titles[number - 1]
