"""A challenge's page, and the rival's score beside a try."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for
from flask_babel import format_decimal

from webapp.kinds import challenge
from webapp.matches.match import Match
from webapp.players.identity import Identity
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control
from webapp.web.view_models.sharing import SharedLink, shared_link
from webapp.web.view_models.summary import Summary, summary_of


@dataclass(frozen=True)
class TryRow:
    identity: Identity
    own: bool
    result: str
    has_won: bool
    lacks_gravity: bool
    url: str


@dataclass(frozen=True)
class ChallengeView:
    rival: Summary
    link: SharedLink
    play: Control
    tries: Sequence[TryRow]


@dataclass(frozen=True)
class RivalView:
    """The rival is not named, since whoever watches a try may have no right to see the rival's match."""

    score: str  # at the same move
    lead: str
    verdict: str | None  # once the try is over
    url: str


def challenge_view(match: Match) -> ChallengeView:
    url, to_beat = url_for("challenges.show", slug=match.row.slug), challenge.score_at(match, match.row.ply)
    return ChallengeView(
        rival=summary_of(match),
        link=shared_link(url),
        play=Control(_("Play the same pieces"), url, id="accept-challenge", style="primary"),
        tries=[
            TryRow(
                each.identity,
                each.own,
                result=_("Still being played") if each.score is None else format_decimal(each.score),
                has_won=(each.score or 0) > to_beat,
                lacks_gravity=each.lacks_gravity,
                url=url_for("board.show", slug=each.slug),
            )
            for each in challenge.tries(match)
        ],
    )


def rival_view(match: Match) -> RivalView | None:
    if not (rival := challenge.rival_of(match)):
        return None
    own = challenge.score_at(match, match.row.ply)
    theirs = challenge.score_at(rival, rival.row.ply if match.over else match.row.ply)
    return RivalView(
        score=format_decimal(theirs),
        lead=format_decimal(own - theirs, "+#,##0;−#,##0"),
        verdict=_verdict(own, theirs) if match.over else None,
        url=url_for("challenges.show", slug=rival.row.slug),
    )


def _verdict(own: int, theirs: int) -> str:
    if own > theirs:
        return _("That beats the rival's %(score)s!", score=format_decimal(theirs))
    return _("That does not beat the rival's %(score)s.", score=format_decimal(theirs))
