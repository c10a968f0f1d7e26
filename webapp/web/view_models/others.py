"""What the home page says of the site's other players: today, and this week."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.contests import daily, days, week
from webapp.games.contract import AnyGame
from webapp.games.making import is_published_id
from webapp.players.identity import Identity
from webapp.players.lookup import find_player
from webapp.rankings import latest
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class Others:
    today: Sequence[tuple[Identity, Sequence[tuple[AnyGame, str]]]]  # each with their latest feat in each game
    week: Sequence[week.Place]


def others() -> Others:
    with site().database.read() as session:
        viewer = find_player(session, visitor().token)
        midnight = days.window_of(session, days.today(site(), session)).opens_at
        today = [(each.identity, _feats(each)) for each in latest.by_others(session, viewer, since=midnight)]
        return Others([(identity, feats) for identity, feats in today if feats], week.table(site(), session, viewer))


def _feats(doings: latest.Doings) -> list[tuple[AnyGame, str]]:
    played = [game for game in site().games.values() if game.name in doings.leaderboards]
    return [(game, _feat(game, doings.leaderboards[game.name])) for game in played]


def _feat(game: AnyGame, id: str) -> str:
    if daily.label_of(id):
        return _("Did the daily")
    if id == latest.RUN:
        return _("3-minute run")
    if id == latest.TRAINING:
        return _("Training")
    if is_published_id(id):
        return _("Cleared a player's level")
    leaderboard = game.ranking.find_leaderboard(id) if game.ranking else None
    return presenter_of(game).feat(leaderboard) if leaderboard else _("A new best result")
