"""The visitor's keys, key repeat, patterns and sound."""

from webapp.games.thud_and_tile.game import ThudAndTile
from webapp.games.thud_and_tile.preferences import Preferences
from webapp.players import identity as players
from webapp.web.context import site
from webapp.web.visitors import visitor


def load() -> Preferences:
    return players.preferences(site(), visitor(), ThudAndTile.name, Preferences)


def save(preferences: Preferences) -> None:
    players.save_preferences(site(), visitor(), ThudAndTile.name, preferences)
