"""What a duel adds to a match's page: the countdown, the bar with the rival, and the way to the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.duels import meetings, pairs
from webapp.live import topics
from webapp.matches import site_time
from webapp.matches.match import Match
from webapp.store.models import Duel, Status
from webapp.web.duels import words
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.rooms.waiting_board import WaitingBoard
from webapp.web.view_models.controls import Control, Cost, Link
from webapp.web.view_models.occasion import Occasion


@dataclass(frozen=True)
class Bar:
    url: str
    topic: str
    version: int
    name: str
    figure: str
    note: str | None
    outline: Sequence[int]
    time_left: int | None
    result_url: str | None  # once both have ended


def _is_own_duel(match: Match) -> bool:
    return match.kind.name == meetings.KIND and match.player is not None


def _handicap_of(match: Match, duel: Duel | None) -> str | None:
    """Once the duel is over, its row may hold the handicap of the next."""
    own = [side for side in pairs.sides(duel) if side.match == match.row.slug] if duel and duel.is_live else []
    return presenter_of(match.game).handicap(own[0].handicap) if own and own[0].handicap else None


def bar_of(match: Match) -> Bar | None:
    """A page that is opened once the duel is over has no bar, and so stays where it is."""
    return latest_bar_of(match) if _is_own_duel(match) and match.kind.is_sealed else None


def latest_bar_of(match: Match) -> Bar:
    rival, rules, topic = match.rival, match.game.duel, topics.of_rival(match.row.rival or "")
    friend = rival.row.seats[0].player if rival else None
    timed = rival if rival and match.over else match
    is_waiting = match.row.status == Status.WAITING
    duel = None if match.kind.is_sealed else pairs.of_match(match)
    return Bar(
        url=url_for("duels.bar", slug=match.row.slug),
        topic=topic,
        version=topics.version_of(match.session, topic),
        name=words.name(friend) if friend else _("Former player"),
        figure=words.figure(rival) if rival else "",
        note=_note_on(rival) if rival else None,
        outline=rules.outline(rival.step.state) if rules and rival else (),
        time_left=None if is_waiting else timed.clocks.left_to_show(match.now),
        result_url=words.url_of(duel) if duel else None,
    )


def _note_on(rival: Match) -> str | None:
    return _("has finished") if rival.over else presenter_of(rival.game).contest_note(rival.options)


def countdown_of(match: Match) -> WaitingBoard:
    topic, presenter = topics.of_rival(match.row.slug), presenter_of(match.game)
    duel = pairs.of_match(match) if match.player else None
    handicap = words.handicap(match.game, duel, duel.handicap) if duel and duel.handicap else None
    return WaitingBoard(
        game=match.game,
        url=url_for("board.show", slug=match.row.slug),
        revision=match.row.revision,
        ply=match.row.ply,
        title=_("Get ready!"),
        note=f"{presenter.duel_goal()} ({handicap})" if handicap else presenter.duel_goal(),
        countdown=(match.clocks.left_to_show(match.now) or 0) + site_time.GRACE,
        topic=topic,
        version=topics.version_of(match.session, topic),
        duel_bar=bar_of(match),
    )


def occasion_of(match: Match) -> Occasion | None:
    if not _is_own_duel(match):
        return None
    duel = pairs.of_match(match)
    handicap = _handicap_of(match, duel)
    note = _("Handicap: %(what)s", what=handicap) if handicap else _("Duel")
    if match.under_way:
        cost = Cost(_("Give up? Your friend wins this one."), _("Yes, give up"))
        url = url_for("online.resign", slug=match.row.slug)
        give_up = Control(_("Give up"), url, "flag", id="resign", cost=cost, swaps_board=True)
        return Occasion(note, None, controls=[give_up])
    if match.kind.is_sealed:
        return Occasion(note, None, hides_games_onward=True, outcome=[_("Your friend is still playing.")])
    back = Link(_("Back to the duel"), words.url_of(duel), "cup") if duel else None
    onward = [Link(back.label, back.url, style="primary")] if back else []
    return Occasion(note, back, onward, hides_games_onward=True)


def score_beside(match: Match) -> words.RunningScore | None:
    duel = pairs.of_match(match) if match.player and not match.kind.is_in_room else None
    return words.running_score(duel, match.visitor.token) if duel else None
