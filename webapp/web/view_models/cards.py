"""A player's matches as cards in a list."""

from dataclasses import dataclass
from typing import Any

from webapp.matches import archive
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.web.context import site
from webapp.web.language import gettext as _
from webapp.web.view_models import costs, words
from webapp.web.view_models.controls import Control
from webapp.web.view_models.outcome import OutcomeView, outcome_of
from webapp.web.view_models.summary import SeatView, Summary, summary_of
from webapp.web.visitors import visitor


@dataclass(frozen=True)
class GameCard:
    """One of the player's matches in a list."""

    summary: Summary
    shows_board: bool
    state: str  # how it stands, in a few words
    opponent: SeatView | None  # if a person; the title names a CPU
    how: str | None  # it ended
    lost_ranking: str | None  # why it does not count, if it could have
    replay_url: str | None
    delete: Control | None


def own_cards(back_to: str, **which: Any) -> list[GameCard]:
    """Lists the visitor's cards. `which` is as for `archive.own_matches`."""
    return archive.own_matches(site(), visitor(), lambda match: _card(match, back_to), **which)


def _card(match: Match, back_to: str) -> GameCard:
    summary = summary_of(match)
    delete = None
    if match.kind.allows(Action.DELETE):
        delete = Control(
            _("Delete"),
            f"{summary.url}/delete",
            icon="bin",
            id=f"delete-{summary.slug}",
            style="icon-only",
            fields={"next": back_to},
            cost=costs.of_deleting(match),
        )
    outcome = outcome_of(summary) if summary.over else OutcomeView()
    return GameCard(
        summary,
        shows_board=match.kind.allows(Action.WATCH),
        state=outcome.headline or _state(summary),
        opponent=summary.opponent if summary.online else None,
        how=outcome.how,
        lost_ranking=_lost_ranking(match, summary),
        replay_url=f"{summary.url}/replay" if match.kind.allows(Action.REPLAY) else None,
        delete=delete,
    )


def _lost_ranking(match: Match, summary: Summary) -> str | None:
    could_have_counted = match.row.leaderboard and not match.kind.unranked_as
    return words.unranked(summary.unranked) if summary.unranked and could_have_counted else None


def _state(summary: Summary) -> str:
    if summary.over:
        return summary.verdict
    return _("Your move") if summary.online and summary.playing else words.moves(summary.ply)
