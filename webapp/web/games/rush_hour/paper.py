"""Rush Hour's levels on a worksheet."""

from collections.abc import Sequence
from random import Random

from webapp.games.contract import AnyGame, AnyStep
from webapp.games.making import is_published_id
from webapp.games.refusals import Malformed
from webapp.games.rush_hour.game import Options, RushHour
from webapp.games.rush_hour.level_ids import level_ids
from webapp.making import gallery
from webapp.web.context import site
from webapp.web.games.rush_hour import names
from webapp.web.games.rush_hour.links import play_or_continue
from webapp.web.language import gettext as _
from webapp.web.paper import Answer, Paper, Problem
from webapp.web.view_models import words
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.published import title_of


class RushHourPaper(Paper):
    field = "levels"

    def ids_in(self, typed: str) -> list[str]:
        return level_ids(names.with_series_ids(typed))

    def problem(self, game: AnyGame, id: str) -> Problem:
        if not is_published_id(id):
            setup = game.deal(Options(level=id), Random(0)).setup
            title = names.level(setup.library_card)
        elif listing := gallery.find_listed(site(), game, id):
            setup = RushHour.maker.deal_published(listing.level).setup
            title = title_of(listing)
        else:
            raise Malformed("There is no level called “%(id)s”.", id=id)
        return Problem(id, title, _("Shortest: %(moves)s", moves=words.moves(setup.shortest_length)), setup)

    def play_button(self, game: AnyGame, id: str) -> Control | Link:
        return play_or_continue(game, id, _("Play"), _("Continue"))

    def answer(self, steps: Sequence[AnyStep]) -> Answer:
        return Answer([names.with_arrow(step.event) for step in steps if step.event])
