"""A presenter for each game in `webapp/games/registry.py`."""

from webapp.games.gozigen.game import Gozigen
from webapp.games.rush_hour.game import RushHour
from webapp.games.thud_and_tile.game import ThudAndTile
from webapp.web.games.gozigen.presenter import GozigenPresenter
from webapp.web.games.rush_hour.presenter import RushHourPresenter
from webapp.web.games.thud_and_tile.presenter import ThudAndTilePresenter
from webapp.web.presenter import Presenter

PRESENTERS: tuple[Presenter, ...] = (
    RushHourPresenter(RushHour()),
    ThudAndTilePresenter(ThudAndTile()),
    GozigenPresenter(Gozigen()),
)
