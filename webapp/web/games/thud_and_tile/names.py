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
        "restart": _("Restart"),
    }


def key(name: str) -> str:
    """As it is printed on the key."""
    symbols = {"ArrowLeft": "←", "ArrowRight": "→", "ArrowUp": "↑", "ArrowDown": "↓", "Escape": "Esc"}
    shift = "Shift+" if name.startswith("Shift+") else ""
    bare = name.removeprefix(shift)
    return shift + symbols.get(bare, bare.upper() if len(bare) == 1 else bare)


def foresight() -> dict[str, str]:
    return {"step": _("Step by step"), "always": _("Always"), "never": _("Never")}


def presets() -> dict[str, str]:
    return {
        "original": _("Original: ↓ ↑ turn, Space soft drop, Shift+↓ hard drop"),
        "modern": _("Modern: ↑ X Z turn, ↓ soft drop, Space hard drop"),
    }
