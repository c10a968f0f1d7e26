"""A kind of match from outside `webapp`: a game of Nim against the bot, with no undo."""

from dataclasses import replace

from flask import Blueprint

from webapp.kinds.casual import Casual
from webapp.matches import opening, starting
from webapp.matches.kind import Action
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.visitors import visitor

pages = Blueprint("sprint", __name__)


class Sprint(Casual):
    name = "sprint"
    closed_until_over = frozenset({Action.UNDO})


@pages.post("/nim/sprint")
@limits.new_games
def start():
    game = site().games["nim"]
    chosen = replace(opening.from_form(game, {"opponent": "timid"}, site().rng), kind=Sprint.name)
    return see_other("board.show", slug=starting.start(site(), visitor(), game, chosen))
