"""What the result says of a level that has been cleared, if its shortest length is known."""

from typing import NamedTuple

from webapp.games.rush_hour.library import stars_for
from webapp.games.rush_hour.view import View
from webapp.web.games.rush_hour.view_models.stars import Stars
from webapp.web.language import gettext as _
from webapp.web.view_models import words


class Clear(NamedTuple):
    stars: Stars
    comment: str


def clear_of(view: View, moves: int) -> Clear | None:
    if not view.shortest or not view.cleared:
        return None
    if moves == view.shortest:
        comment = _("A shortest solution!")
    else:
        comment = _("It can be done in %(moves)s.", moves=words.moves(view.shortest))
    return Clear(Stars(stars_for(moves, view.shortest)), comment)
