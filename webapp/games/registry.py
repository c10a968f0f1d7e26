"""The games that the site offers, in the order that it shows them."""

from webapp.games.contract import Games
from webapp.games.gozigen.game import Gozigen
from webapp.games.rush_hour.game import RushHour
from webapp.games.thud_and_tile.game import ThudAndTile

GAMES: Games = {game.name: game for game in (RushHour(), ThudAndTile(), Gozigen())}
