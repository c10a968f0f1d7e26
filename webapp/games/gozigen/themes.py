"""A puzzle's themes are the reasons for its first move."""

from webapp.games.gozigen.best_play import best_move
from webapp.games.gozigen.reasons import Why, merits
from webapp.games.gozigen.rules import Position

THEMES = (Why.TWO_THREATS, Why.THREATENS, Why.BLOCKS, Why.COVERS, Why.PINS, Why.PREPARES)


def themes_of(position: Position) -> tuple[Why, ...]:
    found = (reason.why for reason in merits(position, best_move(position)))
    return tuple(why if why in THEMES else Why.PREPARES for why in found)
