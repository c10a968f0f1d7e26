"""A tutor's review and its own game, in the replay viewer."""

from collections.abc import Sequence
from dataclasses import replace

from flask_babel import format_decimal

from webapp.coaching import studies
from webapp.games.contract import AnyStep
from webapp.games.parts import Grade, Remark
from webapp.matches.match import Match
from webapp.web.language import gettext as _
from webapp.web.presenter import Presenter
from webapp.web.view_models.charts import rising_chart
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.replay import Frame, RemarkRow, frame_of, view_at

_BOTS_BEAT = 400  # milliseconds a move


def opinion_frame(match: Match, remarks: Sequence[Remark], ply: int) -> Frame:
    """Shows the position before a move, with the player's placement and the bot's side by side."""
    game, steps = match.game, match.history.between(0, len(remarks))
    step = replace(steps[ply], event=None)  # so that no animation hides the placements
    remark = remarks[ply] if ply < len(remarks) else None
    frame = frame_of(match, _("Review"), step, ply, len(remarks), remark.move if remark else "")
    summary, presenter, marked = frame.summary, frame.summary.presenter, studies.marked(remarks)
    chart = rising_chart(_("The score after each move"), [game.running_score(each.state) for each in steps])
    watch = Link(_("Watch the bot"), f"{summary.url}/bot", "eye")
    if match.kind.is_practice:
        judge = _("The review goes by the lesson's goal.")
    else:
        judge = _("This is the bot's opinion, and it can be wrong.")
    frame = replace(
        frame,
        said=summary.verdict,
        buttons=[watch],
        note=" ".join([judge, "" if marked else _("It found no poor move.")]),
        chart=replace(chart, cursor=ply, dots=[(each, remarks[each].grade) for each in marked]),
        remarks=[_row(match, frame, presenter, steps[each], each, remarks[each]) for each in marked],
        remarks_label=_("Marked moves"),
    )
    if not remark:
        return frame
    played, better = view_at(match, step, remark.move), view_at(match, step, remark.better or remark.move)
    as_played, the_bot = _("As played"), _("The bot")
    opinion = presenter.effect(better) if remark.better else _("It agrees.")
    return replace(
        frame,
        beside=presenter.picture(better),
        captions=[as_played, the_bot],
        said=f"{as_played}: {presenter.effect(played)}",
        remark=f"{the_bot}: {opinion}",
        buttons=[
            Control(_("Play on from here"), f"{summary.url}/retry", "restart", "retry", fields={"ply": ply}),
            watch,
        ],
    )


def bots_frame(match: Match, moves: Sequence[str], ply: int) -> Frame:
    step = studies.steps_of(match, moves[:ply])[-1]
    frame = frame_of(match, _("The bot"), step, ply, len(moves))
    review = Link(_("Review"), f"{frame.summary.url}/review", "chart")
    return replace(frame, note=_("The bot plays the same pieces."), buttons=[review], autoplay=_BOTS_BEAT)


def bots_score(match: Match, moves: Sequence[str]) -> str:
    game, steps = match.game, studies.steps_of(match, moves)
    level = format_decimal(game.running_score(steps[: match.row.ply + 1][-1].state))
    said = _("The bot scores %(score)s with the same pieces.", score=level)
    if len(steps) - 1 <= match.row.ply:
        return said
    last = format_decimal(game.running_score(steps[-1].state))
    return " ".join(
        [said, _("Playing on, the bot reaches %(score)s by piece %(count)s.", score=last, count=len(steps) - 1)]
    )


def _row(match: Match, frame: Frame, presenter: Presenter, before: AnyStep, ply: int, remark: Remark) -> RemarkRow:
    grade = _("Much better was possible") if remark.grade is Grade.BLUNDER else _("Better was possible")
    name = presenter.move_name(remark.move, view_at(match, before, remark.move))
    return RemarkRow(ply + 1, frame.url_at(ply), ply == frame.ply, name, remark.grade, grade)
