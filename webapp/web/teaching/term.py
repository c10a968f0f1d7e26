"""One member's term, for the room's hosts: their tasks and their rounds, a page at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from flask import render_template, url_for
from markupsafe import Markup

from webapp.matches.kind import Standing
from webapp.rooms import rounds, standings
from webapp.rooms.room import OpenRoom
from webapp.store.models import Assignment, Member, Round, RoundResult
from webapp.teaching import assignments, progress
from webapp.teaching.progress import Effort, Efforts
from webapp.web.language import gettext as _
from webapp.web.rooms import words as room_words
from webapp.web.teaching import marks, words
from webapp.web.teaching.cards import card_of
from webapp.web.view_models import words as game_words
from webapp.web.view_models.charts import Chart, rising_chart

ASSIGNMENTS_ON_A_PAGE, ROUNDS_ON_A_PAGE = 12, 20
_CHART_STEPS = 60


class Tile(NamedTuple):
    title: str
    mark: Markup
    figures: str = ""
    url: str | None = None
    first_try_url: str | None = None  # if there was more than one


class Section(NamedTuple):
    title: str
    url: str
    summary: str
    tiles: Sequence[Tile]


class RoundLine(NamedTuple):
    title: str
    url: str | None
    result: str


class DatedChart(NamedTuple):
    chart: Chart
    total: int
    since: int
    until: int


def page(room: OpenRoom, member: Member, last_assignment: int | None, last_round: int | None) -> str:
    own = [each for each in assignments.of_room(room) if each.is_for(member)]
    own = [each for each in own if not last_assignment or each.number <= last_assignment]
    listed, earlier = own[:ASSIGNMENTS_ON_A_PAGE], own[ASSIGNMENTS_ON_A_PAGE:]
    efforts = progress.by_assignment(room.session, member, listed)
    places = standings.places_of(room, member, last_round or rounds.MOST_ROUNDS, ROUNDS_ON_A_PAGE + 1)
    results, earlier_results = places[:ROUNDS_ON_A_PAGE], places[ROUNDS_ON_A_PAGE:]
    points = [0, *accumulate(result.points for _round, result in reversed(results))]
    return render_template(
        "teaching/term.html",
        room=room.row,
        member=member,
        name=room_words.name(member, room.row),
        mark=marks.mark,
        sections=[_section(room, member, each, efforts[each.id]) for each in listed],
        tasks_chart=_tasks_chart(listed[-1].created_at, list(efforts.values())) if listed else None,
        earlier_assignment=earlier[0].number if earlier else None,
        rounds=[_round_line(room, round, result) for round, result in results],
        points_chart=rising_chart(_("Points, round by round"), points) if points[-1] else None,
        points=room_words.points(points[-1]),
        earlier_round=earlier_results[0][0].number if earlier_results else None,
    )


def _section(room: OpenRoom, member: Member, assignment: Assignment, efforts: Efforts) -> Section:
    begun = marks.marks_of(efforts, progress.states(efforts, room), assignments.late_from(room.session, assignment))
    games_url, all_tasks = words.games_url(room.row, assignment, member), assignments.tasks_of(room.site, assignment)
    tiles, done, stars = [], 0, 0
    for place, task in enumerate(all_tasks, 1):
        title = card_of(room.session, room.row, task).title
        if not (effort := efforts.get(str(task))):
            tiles.append(Tile(title, marks.mark("not-begun")))
            continue
        url = f"{games_url}{place}"
        tiles.append(
            Tile(title, begun[str(task)], _figures(effort), url, f"{url}?first" if effort.is_retried else None)
        )
        done, stars = done + effort.is_done, stars + (effort.stars or 0)
    summary = [words.how_far(done, len(all_tasks)), game_words.stars(stars) if stars else None, words.due(assignment)]
    return Section(
        words.title(assignment), words.url_of(room.row, assignment), " · ".join(filter(None, summary)), tiles
    )


def _figures(effort: Effort) -> str:
    time = game_words.duration(effort.time)
    return f"{game_words.moves(effort.moves)} · {time}" if effort.moves else time


def _tasks_chart(since: int, all_efforts: Sequence[Efforts]) -> DatedChart | None:
    moments = sorted(effort.done_at for efforts in all_efforts for effort in efforts.values() if effort.done_at)
    if not moments:
        return None
    until = moments[-1]
    steps = (since + (until - since) * step // _CHART_STEPS for step in range(1, _CHART_STEPS + 1))
    done_by_then = [0, *(bisect_right(moments, moment) for moment in steps)]
    return DatedChart(rising_chart(_("Tasks done, over time"), done_by_then), len(moments), since, until)


def _round_line(room: OpenRoom, round: Round, result: RoundResult) -> RoundLine:
    game = room.site.games.get(round.contest.game_name)
    entrants = max(result.rank, round.entrants)  # who do not include a member who has been removed
    standing = Standing(result.rank, entrants, result.score, round.goal, round.total_score)
    return RoundLine(
        room_words.round_title(room, round),
        url_for("rooms.round_games", room_id=room.row.slug, number=round.number) if game else None,
        room_words.score(game, result.score) if round.goal else room_words.place(game, standing),
    )
