"""What the result says of a library level that has been cleared."""

from typing import NamedTuple

from webapp.games.rush_hour.view import View
from webapp.web.games.rush_hour.view_models.stars import Stars
from webapp.web.language import gettext as _
from webapp.web.view_models import words


class Clear(NamedTuple):
    stars: Stars
    comment: str


def clear_of(view: View, moves: int) -> Clear | None:
    card = view.card
    if not card or not view.cleared:
        return None
    if moves == card.moves:
        comment = _("A shortest solution!")
    else:
        comment = _("It can be done in %(moves)s.", moves=words.moves(card.moves))
    return Clear(Stars(card.stars(moves)), comment)
