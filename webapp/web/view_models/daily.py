"""Today's challenge, for one player."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from flask import url_for

from webapp.contests import attempts, daily
from webapp.contests.attempts import Standing
from webapp.contests.daily import DAILY
from webapp.games.contract import AnyGame
from webapp.games.parts import Contested
from webapp.store import players
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.view_models.contests import streak_text
from webapp.web.view_models.controls import Control
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class Today:
    game: AnyGame
    day: date
    standing: Standing
    streak: int

    @property
    def streak_text(self) -> str:
        return streak_text(self.streak)

    @property
    def next_opens(self) -> datetime:
        return datetime.fromtimestamp(DAILY.window(str(self.day)).closes_at / 1000, UTC)

    @property
    def play(self) -> Control:
        url = url_for("daily.play", game=self.game)
        if self.standing.under_way:
            return Control(_("Continue"), url, style="primary")
        if self.standing.entered:
            return Control(_("Play again, unranked"), url)
        return Control(_("Play today's challenge"), url, style="primary")


def today_in(game: AnyGame) -> Today:
    day = daily.today(site())
    with site().database.read() as session:
        player = players.find(session, visitor().token)
        streak = daily.streak(site(), session, player, game.name) if player else 0
        return Today(game, day, attempts.standing(session, player, game, DAILY, str(day)), streak)


def today_in_each_game() -> list[Today]:
    return [today_in(game) for game in site().games.values() if isinstance(game, Contested)]
