"""Plays a move out on the board, with the best answers to it, so that its reason can be seen."""

from dataclasses import dataclass
from itertools import accumulate

from flask import url_for

from webapp.coaching import fair_play, hints
from webapp.errors import Forbidden
from webapp.games.contract import Viewpoint
from webapp.games.gozigen import coach, reasons
from webapp.games.gozigen.best_play import best_line
from webapp.games.gozigen.game import event_of
from webapp.games.gozigen.lessons import LESSONS
from webapp.games.gozigen.lines import LONGEST_LINE
from webapp.games.gozigen.reasons import Reason
from webapp.games.gozigen.rules import Move, Position, apply_move, parse_move
from webapp.games.gozigen.view import view_of
from webapp.games.refusals import Illegal
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.web.games.gozigen import explanations, names
from webapp.web.games.gozigen.analysis import Place
from webapp.web.language import gettext as _
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.replay import Frame, way_back
from webapp.web.view_models.summary import Summary, summary_of

BEAT = 2_200  # milliseconds a move: enough to read its reason


@dataclass(frozen=True)
class PlayOut:
    before: tuple[str, ...]  # the moves that lead to it
    moves: list[Move]
    positions: list[Position]  # at its start, and after each move
    reasons: tuple[Reason, ...]  # for its first move


def why_link(slug: str, ply: int) -> Link:
    return Link(_("Watch why"), url_for("gozigen.why", slug=slug, at=ply), "eye", id="why")


def play_out(match: Match, at: int) -> PlayOut:
    """Plays out the move made at that ply of a finished match, or the hint that an unfinished match shows."""
    match.kind.check(Action.REPLAY)  # which asks first, if this would show covered pieces
    if at > match.row.ply or (match.over and at == match.row.ply):
        raise Illegal("There is no such move in this game.")
    steps = match.history.between(0, at)
    start: Position = steps[-1].state
    if match.over:
        played = match.history.at(at + 1)
        move, after = parse_move(played.move), played.state
    elif at == match.row.ply and (hint := hints.shown_hint(match)):
        move = parse_move(hint.move)
        after = apply_move(start, move)
    else:
        raise Forbidden("That hint is gone. Go back to the game, and ask for a new one.")
    line = best_line(after)
    positions = [start, *accumulate(line, apply_move, initial=after)]
    fair_play.check_positions(match, positions)
    before = (*match.setup.opening, *(step.move for step in steps[1:]))
    remark = coach.remark(start, after, str(move), LESSONS.get(match.setup.lesson))
    return PlayOut(before, [move, *line], positions, remark.reasons)


def why_frame(match: Match, at: int, shown: PlayOut, ply: int) -> Frame:
    summary = summary_of(match)
    first, position = str(shown.moves[0]), shown.positions[ply]
    event = event_of(shown.positions[ply - 1], shown.moves[ply - 1]) if ply else None
    view = view_of(position, Viewpoint(revealed=True, hint="" if ply else first))
    place = Place.within((*shown.before, *map(str, shown.moves)), len(shown.before) + ply)
    analyse = [Link(_("Analysis board"), place.url, "chart")] if len(shown.before) + ply <= LONGEST_LINE else []
    return Frame(
        summary,
        _("What happens after %(move)s", move=names.move(first)),
        ply,
        len(shown.moves),
        picture=summary.presenter.replay_picture(summary, view, event, ply),
        said=_caption(shown, ply),
        buttons=[*_ways_on(summary, at), *analyse],
        back=way_back(match, summary),
        note=names.standing(coach.for_player_1(shown.positions[1])) if len(shown.moves) > 1 else summary.title,
        autoplay=BEAT,
    )


def _caption(shown: PlayOut, ply: int) -> str:
    index = max(0, ply - 1)
    move = shown.moves[index]
    found = reasons.merits(shown.positions[index], move) if index else shown.reasons
    return f"{names.played(found[0].side, str(move))} {explanations.sentences(found)}"


def _ways_on(summary: Summary, at: int) -> list[Control | Link]:
    if not summary.over:
        return []
    if summary.view.missed and summary.me:
        return [Control(_("Try again"), url_for("board.restart", slug=summary.slug), "restart")]
    return [Link(_("Review"), url_for("coach.review", slug=summary.slug, ply=at), "film")]
