"""The visitor's keys, key repeat, patterns and sound, and the form that changes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webapp.games.thud_and_tile.game import ThudAndTile
from webapp.games.thud_and_tile.preferences import DELAYS, OPTIONAL, PRESETS, RATES, SLOTS, VOLUMES, Preferences
from webapp.players import identity as players
from webapp.web.context import site
from webapp.web.games.thud_and_tile import names
from webapp.web.language import gettext as _
from webapp.web.view_models import costs
from webapp.web.view_models.controls import Cost
from webapp.web.visitors import visitor


def load() -> Preferences:
    return players.preferences(site(), visitor(), ThudAndTile.name, Preferences)


def save(preferences: Preferences) -> None:
    players.save_preferences(site(), visitor(), ThudAndTile.name, preferences)


class KeyBox(NamedTuple):
    name: str
    label: str
    value: str


class KeyRow(NamedTuple):
    action: str
    is_needed: bool
    label: str
    boxes: list[KeyBox]


class NumberBox(NamedTuple):
    name: str
    label: str
    value: int | str  # whatever was typed, if it was refused
    min: int
    max: int


class Checkbox(NamedTuple):
    name: str
    label: str
    checked: bool


class Preset(NamedTuple):
    name: str
    label: str
    question_id: str


@dataclass(frozen=True)
class SettingsForm:
    keys: list[KeyRow]
    numbers: list[NumberBox]
    checkboxes: list[Checkbox]
    foresights: dict[str, str]
    foresight: str
    presets: list[Preset]
    preset_cost: Cost | None  # if a preset would replace keys that the player chose


def settings_form(saved: Preferences, posted: Mapping[str, str]) -> SettingsForm:
    """A form that is shown again holds what was `posted`, in place of what is saved."""

    def number(name: str, label: str, value: int, limits: tuple[int, int]) -> NumberBox:
        return NumberBox(name, label, posted.get(name, value), *limits)

    def checkbox(name: str, label: str, checked: bool) -> Checkbox:
        return Checkbox(name, label, name in posted if posted else checked)

    return SettingsForm(
        keys=[_key_row(action, saved.keys.get(action, []), posted) for action in names.actions()],
        numbers=[
            number("delay", _("Wait before a held key repeats (1000 is one second)"), saved.delay, DELAYS),
            number("rate", _("Time between repeats (0 goes straight to the wall)"), saved.rate, RATES),
            number("soft_drop", _("Time for each row of a soft drop"), saved.soft_drop, RATES),
            number("volume", _("Volume, from 0 to 100"), saved.volume, VOLUMES),
        ],
        checkboxes=[
            checkbox("patterns", _("Give each colour its own pattern"), saved.patterns),
            checkbox("sound", _("Sound"), saved.sound),
        ],
        foresights=names.foresight(),
        foresight=posted.get("foresight", saved.foresight),
        presets=[Preset(name, label, f"{name}-cost") for name, label in names.presets().items()],
        preset_cost=None if saved.keys in PRESETS.values() else costs.of_replacing_keys(),
    )


def _key_row(action: str, keys: list[str], posted: Mapping[str, str]) -> KeyRow:
    label = names.actions()[action]
    boxes = []
    for slot in range(SLOTS):
        name = f"key-{action}-{slot}"
        saved_key = keys[slot] if slot < len(keys) else ""
        boxes.append(KeyBox(name, f"{label} {slot + 1}", posted.get(name, saved_key)))
    return KeyRow(action, action not in OPTIONAL, label, boxes)
