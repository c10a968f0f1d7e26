"""What a finished match's board says of the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.coaching import hints
from webapp.contests import daily
from webapp.games.ranking import Unranked
from webapp.matches.match import Match
from webapp.rankings.leaderboards import own_entry
from webapp.web.context import site_choices
from webapp.web.language import gettext as _
from webapp.web.view_models import contests, leaderboards
from webapp.web.view_models.controls import Link
from webapp.web.view_models.outcome import OutcomeView, outcome_of
from webapp.web.view_models.summary import Summary


@dataclass(frozen=True)
class Place:
    """The viewer's place on the match's leaderboard."""

    rank: Link
    best: str
    generated_name: str | None  # if they are listed under one, and could choose their own


@dataclass(frozen=True)
class ResultView:
    outcome: OutcomeView
    place: Place | None
    leaderboard_url: str | None
    share_text: str | None
    streak: str | None
    next_daily: Link | None  # which takes the place of the game's own way on
    links: Sequence[Link]
    compares_with_bot: bool


def result_view(match: Match, summary: Summary) -> ResultView:
    links = [] if match.kind.is_from_pool else [Link(_("Replay"), f"{summary.url}/replay")]
    if hints.can_review(match):
        links.insert(0, Link(_("Review"), f"{summary.url}/review"))
    is_a_whole_game = summary.ply > 0 and not summary.sealed and not match.kind.is_practice
    if match.game.has_challenges and is_a_whole_game:
        links.append(Link(_("Dare a friend"), f"{summary.url}/challenge", id="challenge"))
    has_leaderboard = not summary.online and summary.unranked is not Unranked.ASSIGNMENT
    leaderboard = (
        leaderboards.of_match(match.game, match.row.leaderboard, summary.published) if has_leaderboard else None
    )
    day = _own_day(match, summary)
    can_be_studied = bool(match.game.tutor) and is_a_whole_game and summary.ply <= hints.LONGEST_STUDY
    return ResultView(
        # Someone who has scored nothing is not helped by hearing what the bot scores.
        compares_with_bot=can_be_studied and match.game.running_score(match.step.state) > 0,
        outcome=outcome_of(summary),
        place=_place(match, leaderboard),
        leaderboard_url=leaderboard.url if leaderboard else None,
        share_text=share_text(match, summary),
        streak=contests.streak_after(match, day) if day else None,
        next_daily=contests.next_daily(match) if day else None,
        links=[] if summary.sealed else links,
    )


def share_text(match: Match, summary: Summary) -> str | None:
    """Returns the player's own attempt at a daily, as text."""
    if not (day := _own_day(match, summary)):
        return None
    result, unranked = summary.presenter.share_line(summary), _("unranked")
    if summary.unranked:
        result += f" ({unranked})"
    return contests.daily_share_text(match, day, result)


def _own_day(match: Match, summary: Summary) -> str | None:
    """Returns the day's label, if the match is a daily that the viewer has completed."""
    is_own_daily = match.kind.name == daily.KIND and summary.me and summary.score is not None
    return match.contest.label if match.contest and is_own_daily else None


def _place(match: Match, leaderboard: leaderboards.LeaderboardView | None) -> Place | None:
    """A place speaks of ranked results alone: a list of levels may show a better one that did not count."""
    if not (leaderboard and match.player):
        return None
    if not (entry := own_entry(match.session, match.player, match.game.name, leaderboard.id)):
        return None
    row = leaderboard.row(entry)
    may_choose_name = not (entry.identity.named or site_choices().generated_names_only or match.visitor.is_pupil)
    best = _("Your best ranked result: %(result)s", result=row.result)
    return Place(
        rank=Link(_("Rank %(rank)s", rank=row.rank), leaderboard.url),
        best=_("Your best ranked result!") if entry.slug == match.row.slug else best,
        generated_name=entry.identity.name if may_choose_name else None,
    )
