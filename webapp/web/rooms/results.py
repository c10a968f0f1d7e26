"""A room's results: a round's places, its teams or its goal, and the running total."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flask import url_for
from flask_babel import format_decimal

from webapp.rooms import rounds, standings, teams
from webapp.rooms.room import OpenRoom
from webapp.rooms.standings import Place
from webapp.store.models import Member, Round
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.controls import Link


@dataclass(frozen=True)
class Line:
    id: int  # the member's, or the team's
    rank: int
    name: str
    score: str
    team: int | None
    own: bool = False
    note: str | None = None
    has_no_points: bool = False  # and so gets no medal, even with only two ahead
    points: int | None = None  # of a total, which a full screen shows without its unit


class Goal(NamedTuple):
    stars: int
    collected: int


@dataclass(frozen=True)
class Results:
    """A round with a goal has no teams, podium or totals."""

    round_title: str
    own_place: str | None
    links: Sequence[Link]
    goal: Goal | None = None
    teams: Sequence[Line] = ()
    podium: Sequence[Line] = ()
    more_on_podium: int = 0  # who share a place on it, and are too many to list
    totals: Sequence[Line] = ()


def goal_of(round: Round) -> Goal | None:
    return Goal(round.goal, round.total_score) if round.goal else None


def public_entrants(room: OpenRoom, round: Round, places: dict[int, Place], members: Sequence[Member]) -> list[Member]:
    """Lists those whose places in the round everyone may see, the best first."""
    if round.goal:
        return []
    entrants = sorted((each for each in members if each.id in places), key=lambda each: places[each.id].rank)
    return [each for each in entrants if _is_public(room, places[each.id])]


def live_lines(room: OpenRoom, round: Round, members: Sequence[Member]) -> tuple[list[Line], list[Line]]:
    """Returns the teams' lines and the members' in the round under way, as the projector may show them."""
    places = standings.places(room, round)
    shown = public_entrants(room, round, places, members)
    return (
        _team_lines(room, standings.team_scores(room, round, places, members), own_team=None),
        [_in_round(room, round, member, places[member.id], member.team) for member in shown],
    )


def total_lines(room: OpenRoom, members: Sequence[Member], own: Member | None) -> list[Line]:
    """Lists the totals of those of the members who may be shown, and always the viewer's own."""
    best_first = sorted(members, key=lambda member: member.rank)
    shown = [each for each in best_first if standings.is_public(room, each.rank, has_scored=each.points > 0)]
    if own and own not in shown:
        shown.append(own)
    return [_total_line(room, member, is_own=member is own) for member in shown]


def _total_line(room: OpenRoom, member: Member, *, is_own: bool) -> Line:
    name, points = words.name(member, room.row), words.points(member.points)
    return Line(
        member.id, member.rank, name, points, member.team, is_own, has_no_points=not member.points, points=member.points
    )


def results_of(room: OpenRoom, members: Sequence[Member], own: Member | None = None) -> Results | None:
    """Gives the last round's results, with the totals of these members."""
    if not (round := room.last_finished_round):
        return None
    title, own_place = words.round_title(room, round), words.own_place(room, round, own) if own else None
    everything = Link(_("All results"), url_for("rooms.all_results", room_id=room.row.slug))
    links = [replays(room, round, _("Replays")), everything] if rounds.has_its_game(room, round) else [everything]
    if round.goal:
        return Results(title, own_place, links, goal_of(round))
    on_podium, more_on_podium = standings.podium(room, round)
    own_team = standings.team_of(room, round, own) if own and round.team_scores else None
    return Results(
        title,
        own_place,
        links,
        teams=_team_lines(room, round.team_scores or [], own_team),
        podium=[
            _in_round(room, round, member, place, team, is_own=member is own)
            for member, place, team in on_podium
            if _is_public(room, place)
        ],
        more_on_podium=more_on_podium,
        totals=total_lines(room, members, own),
    )


def replays(room: OpenRoom, round: Round, label: str) -> Link:
    return Link(label, url_for("rooms.round_games", room_id=room.row.slug, number=round.number), "film")


def _is_public(room: OpenRoom, place: Place) -> bool:
    return standings.is_public(room, place.rank, has_scored=place.score > 0)


def _in_round(
    room: OpenRoom, round: Round, member: Member, place: Place, team: int | None, *, is_own: bool = False
) -> Line:
    name, score = words.name(member, room.row), words.score(room.site.games.get(round.contest.game_name), place.score)
    note = _("Step by step") if place.without_gravity else None
    return Line(member.id, place.rank, name, score, team, is_own, note, has_no_points=not place.score)


def _team_lines(room: OpenRoom, scores: Sequence[tuple[int, int]], own_team: int | None) -> list[Line]:
    """A team may be one player, so the top five only holds for teams too."""
    names = words.team_names()
    return [
        Line(team, rank, names[team], _mean(mean), team, own=team == own_team, has_no_points=not mean)
        for team, rank, mean in teams.ranked(scores)
        if team == own_team or standings.is_public(room, rank, has_scored=True)
    ]


def _mean(mean: Fraction | None) -> str:
    return "–" if mean is None else format_decimal(float(mean), "#,##0.#")
