"""A player's record in one game, on their profile."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.games.contract import AnyGame
from webapp.games.parts import Contested
from webapp.profiles.careers import Career
from webapp.rankings.glicko import Glicko
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import leaderboards
from webapp.web.view_models.charts import Chart
from webapp.web.view_models.contests import streak_text
from webapp.web.view_models.leaderboards import Row


@dataclass(frozen=True)
class CareerView:
    game: AnyGame
    achievements: str | None
    streak: str | None
    rating_chart: Chart | None
    entries: Sequence[tuple[str, Row]]  # each with its leaderboard's title


def career_view(career: Career) -> CareerView:
    game = career.game
    found = ((leaderboards.find(game, id), entry) for id, entry in career.entries.items())
    return CareerView(
        game,
        achievements=presenter_of(game).achievements(career.progress),
        streak=streak_text(career.streak) if isinstance(game, Contested) else None,
        rating_chart=_rating_chart(career.ratings) if career.ratings else None,
        entries=[(leaderboard.title, leaderboard.row(entry)) for leaderboard, entry in found if leaderboard],
    )


def _rating_chart(history: Sequence[Glicko]) -> Chart:
    ratings = [each.rating for each in (Glicko(), *history)]
    low, high = min(ratings) - 20, max(ratings) + 20
    return Chart(_("Your rating after each game"), [(rating - low) / (high - low) for rating in ratings])
