"""What pages say of each kind of contest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date

from flask import url_for
from flask_babel import format_date

from webapp.contests import daily
from webapp.games.contract import AnyGame
from webapp.matches.match import Match
from webapp.store.models import Contest
from webapp.web.language import gettext as _
from webapp.web.language import ngettext


@dataclass(frozen=True)
class ContestView:
    title: str
    url: str  # of its leaderboard


class KindWords(ABC):
    @abstractmethod
    def view(self, game: AnyGame, label: str) -> ContestView: ...

    @abstractmethod
    def share_text(self, match: Match, label: str, result: str) -> str:
        """It links to the contest, not to the match, which would be a spoiler."""


class DailyWords(KindWords):
    def view(self, game: AnyGame, label: str) -> ContestView:
        title = _("Daily challenge, %(day)s", day=format_date(date.fromisoformat(label)))
        return ContestView(title, url_for("daily.show", game=game, day=label))

    def share_text(self, match: Match, label: str, result: str) -> str:
        days = daily.streak(match.site, match.session, match.require_player(), match.game.name)
        heading = f"{match.game.title} {label}" + (f" · {streak_text(days)}" if days else "")
        return "\n".join([heading, result, url_for("daily.show", game=match.game, _external=True)])


WORDS: dict[str, KindWords] = {daily.DAILY.name: DailyWords()}


def view_of(game: AnyGame, contest: Contest) -> ContestView:
    return WORDS[contest.kind].view(game, contest.label)


def streak_text(days: int) -> str:
    return ngettext("Streak: %(num)s day", "Streak: %(num)s days", days)
