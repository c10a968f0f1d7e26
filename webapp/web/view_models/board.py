"""The board partial shows a match as it stands, and what its viewer can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import url_for

from webapp.coaching import hints, spoilers
from webapp.errors import Loss
from webapp.games.contract import AnyStep, Viewpoint
from webapp.games.parts import Hint
from webapp.games.ranking import Unranked
from webapp.matches import undoing
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.store.models import Status
from webapp.web.duels import beside_the_board as duels
from webapp.web.duels.words import RunningScore
from webapp.web.language import gettext as _
from webapp.web.rooms import words as room_words
from webapp.web.teaching import own_work
from webapp.web.training import beside_the_board as training
from webapp.web.view_models import costs, leaderboards, words
from webapp.web.view_models.challenges import RivalView, rival_view
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.occasion import Occasion
from webapp.web.view_models.online import OnlineView, online_controls, online_view
from webapp.web.view_models.result import ResultView, result_view
from webapp.web.view_models.stopwatch import Stopwatch, stopwatch_of
from webapp.web.view_models.summary import Summary, summary_of

FRESH = 1_500  # for so long after a move, a page animates it and shows the CPU thinking
NEW = 30_000  # for so long, a real-time match starts without being asked to

_NO_NEWS_WITHOUT_A_LEADERBOARD = (Unranked.UNDO, Unranked.HINT)


@dataclass(frozen=True)
class Board(Summary):
    changes_only: bool  # it answers a move, and the page keeps the heading and the controls that it has
    revision: int
    note: str | None  # under the title
    events: Sequence[Any]  # of the last turn: the last move, and before it the one that the CPU answered
    fresh: bool
    new: bool
    undone: bool  # there are moves to redo
    before_reply: Any  # the view to show while the CPU seems to think
    hint: Hint | None
    advice: str | None
    can_pause: bool
    concealed: bool  # the field shows only while pieces fall, and never to a watcher
    stop_gravity: Control | None
    controls: Sequence[Control]
    restart: Control | None
    links: Sequence[Link] | None  # None if the page has them already
    online_view: OnlineView | None
    result: ResultView | None
    occasion: Occasion | None
    rival: RivalView | None
    duel_bar: duels.Bar | None
    run_bar: training.RunBar | None
    moves_left: int | None  # for a success in training
    running_score: RunningScore | None  # of two friends
    place: str | None  # in a race, for the room's bar
    stopwatch: Stopwatch
    history: Sequence[AnyStep] | None  # if the presenter reads it, and this is not the reply to a move


def board_of(match: Match, draft: str = "", *, after_a_change: bool = False, changes_only: bool = False) -> Board:
    match.kind.check(Action.WATCH)
    row, player = match.row, match.player
    concealed = spoilers.conceals_board(match)
    hint = hints.shown_hint(match)
    viewpoint = Viewpoint(row.revealed, match.own_turn, draft, hint.move if hint else "", concealed and not player)
    summary = summary_of(match, viewpoint, needs_title=not changes_only)
    steps = [] if viewpoint.concealed else _last_turn(match)
    fresh = bool(steps) and 0 < row.ply == row.last_ply and match.now - match.history.played_at < FRESH
    bot_has_just_replied = fresh and len(steps) > 1
    is_reply_to_move = after_a_change and fresh and not match.over
    reads_history = summary.presenter.reads_history and not is_reply_to_move and not viewpoint.concealed
    occasion = None if changes_only else _occasion(match, summary)
    return Board(
        **vars(summary),
        changes_only=changes_only,
        revision=row.revision,
        note=None if changes_only else _note(match, summary, occasion),
        events=[step.event for step in steps if step.event is not None],
        fresh=fresh,
        new=row.revision == 0 and match.now - row.created_at < NEW,
        undone=bool(player) and undoing.can_redo(match),
        before_reply=_view_at(match, steps[0]) if bot_has_just_replied else None,
        hint=hint,
        advice=_advice(summary, hint),
        can_pause=match.kind.can_pause,
        concealed=concealed,
        stop_gravity=_stop_gravity(summary) if concealed and player and row.ply and not changes_only else None,
        controls=[] if changes_only else [*_controls(match, summary), *(occasion.controls if occasion else ())],
        restart=None if changes_only else _restart(match, summary),
        links=None if after_a_change and not match.over else _links(match, summary, occasion),
        online_view=online_view(match, summary) if row.online else None,
        rival=rival_view(match),
        place=_place(match) if after_a_change else None,
        occasion=occasion,
        duel_bar=None if after_a_change else duels.bar_of(match),
        run_bar=None if after_a_change else training.bar_over(match),
        moves_left=training.moves_left(match),
        running_score=duels.score_beside(match) if match.over and row.online else None,
        stopwatch=stopwatch_of(match),
        history=match.history.between(0, row.ply) if reads_history else None,
        result=result_view(match, summary) if match.over else None,
    )


def _occasion(match: Match, summary: Summary) -> Occasion | None:
    return own_work.occasion_of(match) or duels.occasion_of(match) or training.occasion_of(match, summary)


def _last_turn(match: Match) -> list[AnyStep]:
    """Returns the current step, and before it the one that it answered, if the CPU made it."""
    ply = match.row.ply
    if ply and match.bots and match.mover_at(ply - 1).cpu:
        return [match.history.at(ply - 1), match.step]
    return [match.step]


def _view_at(match: Match, step: AnyStep) -> object:
    return match.game.view(match.setup, step.state, Viewpoint(match.row.revealed))


def _note(match: Match, summary: Summary, occasion: Occasion | None) -> str | None:
    if occasion:
        return occasion.note
    if summary.sealed:
        return None
    if summary.unranked and (match.row.leaderboard or summary.unranked not in _NO_NEWS_WITHOUT_A_LEADERBOARD):
        return words.unranked(summary.unranked)
    is_watching = not summary.me and summary.status is not Status.WAITING
    if summary.online and summary.under_way and summary.ranked:
        return _("You are watching a rated game.") if is_watching else _("Rated game")
    return _("You are watching.") if is_watching else None


def _place(match: Match) -> str | None:
    if not (standing := match.kind.standing):
        return None
    return room_words.place(match.game, standing)


def _advice(summary: Summary, hint: Hint | None) -> str | None:
    return summary.presenter.advise(hint, summary.view) if hint else None


def _stop_gravity(summary: Summary) -> Control:
    url, cost = f"{summary.url}/step-by-step", costs.of_stopping_gravity()
    return Control(_("Go on step by step"), url, id="step-by-step", style="primary", cost=cost)


def _controls(match: Match, summary: Summary) -> list[Control]:
    if summary.online:
        return online_controls(match, summary)
    if not summary.me:
        return []

    def control(action: str, label: str, icon: str, **more: Any) -> Control:
        fields = {"revision": match.row.revision}
        return Control(label, f"{summary.url}/{action}", icon, id=action, fields=fields, swaps_board=True, **more)

    can_undo = match.last_turn_of(match.own_seats) is not None
    controls = []
    if match.kind.allows(Action.UNDO):
        controls += [
            control(
                "undo", _("Undo"), "undo", kind="undo", enabled=can_undo, key="Control+z", cost=costs.of_undo(match)
            ),
            control("redo", _("Redo"), "redo", kind="redo", enabled=undoing.can_redo(match), key="Control+y"),
        ]
    if match.game.coach and match.under_way and match.kind.allows(Action.HINT):
        controls.append(control("hint", _("Hint"), "bulb", cost=costs.of_hint(match)))
    return controls


def _restart(match: Match, summary: Summary) -> Control | None:
    if not summary.me or summary.online or not match.kind.allows(Action.RESTART):
        return None
    label = summary.presenter.restart_label(summary)
    if match.kind.stake in (Loss.ATTEMPT, Loss.PUZZLE) and match.under_way and match.row.last_ply == 0:
        # A first move may be on its way, after which a POST would give up the attempt unasked.
        return Control(label, f"{summary.url}/restart", "restart", id="restart", enabled=False)
    return Control(label, f"{summary.url}/restart", "restart", id="restart", cost=costs.of_restart(match))


def _links(match: Match, summary: Summary, occasion: Occasion | None) -> list[Link]:
    game, url = match.game, summary.url
    rules = Link(_("How to play"), url_for("games.rules", game=game), "help")
    if summary.sealed:
        return [rules]
    links = list(summary.presenter.links(summary))
    if hints.can_review(match):
        links.append(Link(_("Review"), f"{url}/review", "chart"))
    if match.kind.allows(Action.REPLAY):
        file_name = f"{game.name}-{summary.slug}.json" if match.over else None
        links.append(Link(_("Replay"), f"{url}/replay", "film"))
        links.append(Link(_("Export"), f"{url}/record.json", "download", download=file_name))
    else:
        links.append(Link(_("Refresh"), url, "restart", style="no-script"))
    if occasion:
        links = [occasion.back, *links] if occasion.back else links
    elif summary.contest and summary.in_room:
        links.append(Link(_("Back to the room"), summary.contest.url, "person"))
    elif leaderboard := leaderboards.of_match(game, match.row.leaderboard, summary.published):
        links.append(Link(_("Leaderboard"), leaderboard.url, "cup"))
    elif main_url := leaderboards.main_url(game, summary.presenter.nearest_leaderboard(summary)):
        links.append(Link(_("Leaderboard"), main_url, "cup"))
    return [*links, rules]
