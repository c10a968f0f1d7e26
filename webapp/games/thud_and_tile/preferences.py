"""A player's keys, key repeat, patterns and sound. Key names are those of `keyName` in `keys.js`."""

import re
from collections.abc import Mapping

import msgspec

from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.refusals import Malformed, excerpt

_COMMON = {"L": ["ArrowLeft"], "R": ["ArrowRight"]}
_MENU = {"pause": ["p", "Escape"], "quit": ["q"], "mute": ["m"]}
PRESETS = {
    "original": _COMMON | {"D": ["Space"], "H": ["Shift+ArrowDown"], "C": ["ArrowDown"], "A": ["ArrowUp"]} | _MENU,
    "modern": _COMMON | {"D": ["ArrowDown"], "H": ["Space"], "C": ["ArrowUp", "x"], "A": ["z"]} | _MENU,
}
SLOTS = 2  # keys for one action
LIMITS = {"delay": (50, 500), "rate": (0, 200), "soft_drop": (0, 200), "volume": (0, 100)}
FORESIGHTS = ("step", "always", "never")  # in which games the ghost shows what it would make
OPTIONAL = ("restart",)  # which no preset has a key for

_KEY = re.compile(r"(Shift\+)?([!-@\[-~]|[A-Z][A-Za-z0-9]{1,19})")


class Preferences(msgspec.Struct, frozen=True):
    keys: dict[str, list[str]] = msgspec.field(default_factory=PRESETS["original"].copy)
    delay: int = 167
    rate: int = 33
    soft_drop: int = 33
    patterns: bool = False
    foresight: str = FORESIGHTS[0]
    sound: bool = True
    volume: int = 100


def read_preferences(form: Mapping[str, str]) -> Preferences:
    usual = Preferences()

    def number(name: str) -> int:
        typed = read_number(form, name, *LIMITS[name])
        return int(getattr(usual, name)) if typed is None else typed

    return Preferences(
        keys=PRESETS[read_choice(form, "preset", list(PRESETS))] if "preset" in form else _read_keys(form),
        delay=number("delay"),
        rate=number("rate"),
        soft_drop=number("soft_drop"),
        volume=number("volume"),
        foresight=read_choice(form, "foresight", FORESIGHTS),
        patterns=read_switch(form, "patterns"),
        sound=read_switch(form, "sound"),
    )


def _read_keys(form: Mapping[str, str]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {action: [] for action in (*PRESETS["original"], *OPTIONAL)}
    for action, names in keys.items():
        for typed in filter(None, (form.get(f"key-{action}-{slot}", "").strip() for slot in range(SLOTS))):
            name = typed.lower() if len(typed) == 1 else typed
            if not _KEY.fullmatch(name) or name == "Tab":
                raise Malformed("“%(key)s” is not a key that the game can use.", key=excerpt(name))
            if any(name in taken for taken in keys.values()):
                raise Malformed("The key %(key)s is set twice. Choose another key for one of them.", key=name)
            names.append(name)
    if not all(keys[input] for input in "LRH") or not (keys["C"] or keys["A"]):
        raise Malformed("Left, right, a turn and the hard drop each need a key.")
    return {action: names for action, names in keys.items() if names or action not in OPTIONAL}
