"""How a match came out for its viewer: whether they won, against whom, and how."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.games.contract import DRAW
from webapp.games.ranking import Unranked
from webapp.matches.match import Ending
from webapp.web.language import gettext as _
from webapp.web.view_models import words
from webapp.web.view_models.summary import SeatView, Summary


class Fate(StrEnum):
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class OutcomeView:
    fate: Fate | None = None  # None unless the viewer held one side of two, and one of the two has won
    opponent: SeatView | None = None  # for a player
    rivals: tuple[SeatView, SeatView] | None = None  # for a watcher, with any winner first
    has_winner: bool = False
    how: str | None = None

    @property
    def headline(self) -> str | None:
        """Without a headline, the verdict is the heading."""
        if self.fate is None:
            return None
        return _("You won!") if self.fate is Fate.WON else _("You lost")


def outcome_of(summary: Summary) -> OutcomeView:
    """Says how a finished match came out for its viewer."""
    if len(summary.seats) == 1:
        return OutcomeView(
            how=None if summary.unranked is Unranked.DUEL or summary.kind.is_from_pool else _how_stopped(summary.ending)
        )
    if summary.presenter.is_exercise(summary):
        return OutcomeView()
    has_winner = summary.winner not in (None, DRAW)
    return OutcomeView(
        fate=_fate(summary) if has_winner else None,
        opponent=summary.opponent,
        rivals=None if summary.me else _rivals(summary),
        has_winner=has_winner,
        how=_how(summary),
    )


def _fate(summary: Summary) -> Fate | None:
    if summary.own_side is None:
        return None
    return Fate.WON if summary.winner == summary.own_side else Fate.LOST


def _rivals(summary: Summary) -> tuple[SeatView, SeatView] | None:
    """Two people at one screen are one player to the site, which cannot tell who was who."""
    first, second = (summary.seats[side] for side in sorted(summary.seats, key=lambda side: side != summary.winner))
    return None if first.identity == second.identity else (first, second)


def _how(summary: Summary) -> str | None:
    if summary.ending is None:
        return summary.presenter.how_it_ended(summary)
    loser = next(side for side in summary.seats if side != summary.winner)
    return words.ending(summary.ending, summary.subject(loser))


def _how_stopped(ending: Ending | None) -> str | None:
    """Says why a solo game stopped. Outside a race, only an imported record can have an ending."""
    if ending is None:
        return None
    return _("The round has ended.") if ending is Ending.BELL else _("The game was stopped before its end.")
