"""Thud & Tile's things in the page's language."""

from flask_babel import format_decimal

from webapp.games.thud_and_tile.game import Mode
from webapp.games.thud_and_tile.view import Effect
from webapp.web.language import gettext as _
from webapp.web.language import ngettext


def mode(mode: Mode) -> str:
    return _("Real time") if mode == Mode.REAL_TIME else _("Step by step")


def switch(on: bool) -> str:
    """These words stay in English, like the rest of the terminal."""
    return "ON" if on else "OFF"


def colours() -> dict[str, str]:
    return {"c": _("cyan"), "m": _("magenta"), "y": _("yellow")}


def actions() -> dict[str, str]:
    """Names each thing that a key can do."""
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
    """Returns a key's name as it is printed on the keyboard."""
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


def effect(effect: Effect) -> str:
    return " ".join(filter(None, (_chain(effect), _rows(effect), _holes(effect))))


def _chain(effect: Effect) -> str | None:
    if effect.chain < 2:
        return _("Grows no chain.")
    values = {"colour": colours()[effect.colour], "size": effect.chain}
    if effect.is_record:
        return _("Grows the %(colour)s chain to %(size)s, a new MAX-CHAIN.", **values)
    return _("Grows the %(colour)s chain to %(size)s.", **values)


def _rows(effect: Effect) -> str | None:
    if not effect.rows:
        return None
    points = format_decimal(effect.points)
    return ngettext(
        "Fills %(num)s row for %(points)s.", "Fills %(num)s rows for %(points)s.", effect.rows, points=points
    )


def _holes(effect: Effect) -> str:
    if effect.holes < 0:
        return _("Fills a hole.")
    if effect.holes == 0:
        return _("Leaves no hole.")
    return ngettext("Leaves %(num)s hole.", "Leaves %(num)s holes.", effect.holes)
