"""One ply in the viewer that shows replays, solutions and reviews."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import request
from markupsafe import Markup

from webapp.games.contract import AnyStep, Viewpoint
from webapp.games.parts import Grade, Review
from webapp.matches.match import Match
from webapp.web.language import gettext as _
from webapp.web.presenter import Presenter
from webapp.web.teaching import own_work
from webapp.web.view_models import words
from webapp.web.view_models.charts import Chart
from webapp.web.view_models.controls import Control, Link
from webapp.web.view_models.outcome import outcome_of
from webapp.web.view_models.summary import Summary, summary_of


@dataclass(frozen=True)
class RemarkRow:
    """A row leads to the position before its move, where the board points out the better one."""

    number: int
    url: str
    current: bool
    move: str
    grade: Grade
    text: str
    side: str | None = None  # that made it, in a game for two


@dataclass(frozen=True)
class Frame:
    summary: Summary
    heading: str
    ply: int
    last_ply: int
    picture: Markup
    said: str
    buttons: Sequence[Control | Link]
    back: Link
    note: str | None = None  # under the heading, in place of who played
    beside: Markup | None = None  # a second board
    captions: Sequence[str] = ()  # of the two
    autoplay: int | None = None  # milliseconds a move, if it plays as soon as it opens
    remark: str | None = None  # this and the rest are a review's
    chart: Chart | None = None
    remarks: Sequence[RemarkRow] = ()
    remarks_label: str = ""

    @property
    def move_number(self) -> int:
        """A review shows the position before the move that it remarks on, and is headed with that move's number."""
        return self.ply + 1 if self.remark else self.ply

    def url_at(self, ply: int) -> str:
        return f"{request.path}?ply={max(0, min(ply, self.last_ply))}"


def frame_of(match: Match, heading: str, step: AnyStep, ply: int, last_ply: int, hint: str = "") -> Frame:
    summary = summary_of(match)
    presenter = summary.presenter
    file_name = f"{match.game.name}-{summary.slug}.json"
    is_the_end = summary.over and ply == last_ply == summary.ply and step.state == match.step.state
    said = _("The start.") if step.event is None else presenter.announce(step.event)
    return Frame(
        summary,
        f"{heading}: {summary.title}",
        ply,
        last_ply,
        picture=presenter.replay_picture(summary, view_at(match, step, hint), step.event, ply, is_the_end=is_the_end),
        said=_with_ending(said, summary) if is_the_end else said,
        buttons=[Link(_("Export"), f"{summary.url}/record.json", "download", download=file_name)],
        back=way_back(match, summary),
    )


def way_back(match: Match, summary: Summary) -> Link:
    if summary.contest and summary.in_room:
        return Link(_("Back to the room"), summary.contest.url, "grid")
    occasion = None if match.player else own_work.occasion_of(match)
    return occasion.back if occasion and occasion.back else Link(_("Back to the game"), summary.url, "grid")


def comparison_frame(match: Match, shortest: Sequence[AnyStep], ply: int) -> Frame:
    """The shorter of the two games waits at its end."""
    played, needed = match.row.ply, len(shortest) - 1
    frame = frame_of(match, _("Replay"), match.history.at(min(ply, played)), ply, max(played, needed))
    step = shortest[min(ply, needed)]
    as_played, at_best = _("As played"), _("Shortest")
    return replace(
        frame,
        beside=frame.summary.presenter.picture(view_at(match, step), step.event, ply),
        captions=[f"{as_played}: {words.moves(played)}", f"{at_best}: {words.moves(needed)}"],
    )


def review_frame(match: Match, steps: Sequence[AnyStep], review: Review, ply: int) -> Frame:
    last_ply = len(steps) - 1
    next_move = review.remarks[ply] if ply < last_ply else None
    frame = frame_of(match, _("Review"), steps[ply], ply, last_ply, next_move.better if next_move else "")
    summary, presenter, view = frame.summary, frame.summary.presenter, view_at(match, steps[ply])
    retry = Control(_("Retry from here"), f"{summary.url}/retry", "restart", fields={"ply": ply})
    return replace(
        frame,
        said=presenter.standing(review.values[ply]) if next_move else _with_ending(summary.verdict, summary),
        buttons=[*([retry] if next_move else []), *presenter.review_links(summary, ply)],
        remark=presenter.remark(next_move, view) if next_move else None,
        chart=_chart(presenter, review, ply),
        remarks=_remark_rows(presenter, review, frame, view, steps),
        remarks_label=_("All moves"),
    )


def _with_ending(said: str, summary: Summary) -> str:
    how = outcome_of(summary).how
    return f"{said} {how}" if how else said


def view_at(match: Match, step: AnyStep, hint: str = "") -> object:
    return match.game.view(match.setup, step.state, Viewpoint(revealed=match.row.revealed or match.over, hint=hint))


def _chart(presenter: Presenter, review: Review, ply: int) -> Chart:
    return Chart(
        presenter.chart_title(),
        heights=[presenter.chart_height(value, review.values) for value in review.values],
        baseline=presenter.chart_height(0, review.values),
        cursor=ply,
        dots=[(number, each.grade) for number, each in enumerate(review.remarks, 1) if each.grade is not Grade.BEST],
    )


def _remark_rows(
    presenter: Presenter, review: Review, frame: Frame, view: object, steps: Sequence[AnyStep]
) -> list[RemarkRow]:
    game, rows = presenter.game, []
    for ply, remark in enumerate(review.remarks):
        text = presenter.grade(remark)
        if remark.better:
            text += " · " + _("better: %(move)s", move=presenter.move_name(remark.better, view))
        move = presenter.move_name(remark.move, view)
        side = game.turn(steps[ply].state) if len(game.sides) > 1 else None
        rows.append(RemarkRow(ply + 1, frame.url_at(ply), ply == frame.ply, move, remark.grade, text, side))
    return rows
