"""A day's challenge, for one player."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from flask import url_for

from webapp.contests import attempts, daily, days, streaks
from webapp.contests.attempts import Standing
from webapp.contests.streaks import Streak
from webapp.games.contract import AnyGame
from webapp.players.lookup import find_player
from webapp.store.database import Session
from webapp.store.models import Player
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models.contests import streak_text
from webapp.web.view_models.controls import Control
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class DayView:
    game: AnyGame
    day: date
    today: date
    next_opens: datetime  # in the site's time zone
    standing: Standing
    streak: Streak
    grade: str | None  # of today's, for someone who has never completed one

    @property
    def is_today(self) -> bool:
        return self.day == self.today

    @property
    def streak_text(self) -> str:
        return streak_text(self.streak.current)

    @property
    def state(self) -> str:
        if self.standing.completed:
            return _("Done for today.")
        if self.standing.under_way:
            return _("You have started it.")
        return _("Tried, but not done yet.") if self.standing.entered else _("Not played yet.")

    @property
    def play(self) -> Control | None:
        """Today's button names no day, so that a page left open overnight starts the new day's challenge."""
        start = partial(Control, url=url_for("daily.play", game=self.game), kind="timed-start")
        if not daily.can_be_played(self.day, self.today):
            return None
        if self.standing.under_way:
            return start(_("Continue"), style="primary", fields={"day": self.day})
        if not self.is_today:
            return start(_("Play this day, unranked"), style="primary", fields={"day": self.day})
        if self.standing.entered:
            return start(_("Play again, unranked"))
        return start(_("Play today's challenge"), style="primary")


def day_view(session: Session, player: Player | None, game: AnyGame, day: date | None = None) -> DayView:
    today = days.today(site(), session)
    closes_at = days.window_of(session, today).closes_at
    streak = streaks.streak(site(), session, player, game.name)
    needs_grade = not streak.best and day in (None, today)
    return DayView(
        game,
        day=day or today,
        today=today,
        next_opens=datetime.fromtimestamp(closes_at / 1000, days.time_zone(session)),
        standing=attempts.standing(session, player, game, str(day or today)),
        streak=streak,
        grade=presenter_of(game).daily_grade(partial(daily.peek, session, game, today)) if needs_grade else None,
    )


def today_in_each_game() -> list[DayView]:
    with site().database.read() as session:
        player = find_player(session, visitor().token)
        return [day_view(session, player, game) for game in site().games.values() if game.has_daily]
