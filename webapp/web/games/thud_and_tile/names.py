"""Thud & Tile's things in the page's language."""

from webapp.games.thud_and_tile.game import Mode
from webapp.web.language import gettext as _


def mode(mode: Mode) -> str:
    return _("Real time") if mode == Mode.REAL_TIME else _("Step by step")


def switch(on: bool) -> str:
    """In English in either language, like the rest of the terminal."""
    return "ON" if on else "OFF"


def colours() -> dict[str, str]:
    return {"c": _("cyan"), "m": _("magenta"), "y": _("yellow")}


def actions() -> dict[str, str]:
    """What a key can do."""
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
    }


def presets() -> dict[str, str]:
    return {
        "original": _("Original: ↓ ↑ turn, Space soft drop, Shift+↓ hard drop"),
        "modern": _("Modern: ↑ X Z turn, ↓ soft drop, Space hard drop"),
    }
