"""A room's results: the last round's podium and the running total."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.rooms import rounds, standings
from webapp.rooms.room import OpenRoom
from webapp.rooms.standings import Place
from webapp.store.models import Member, Round
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.controls import Link


@dataclass(frozen=True)
class Line:
    id: int  # the member's
    rank: int
    name: str
    score: str
    own: bool = False
    note: str | None = None
    has_no_points: bool = False  # and so gets no medal, even with only two ahead


@dataclass(frozen=True)
class Results:
    round_title: str
    podium: Sequence[Line]
    more_on_podium: int  # who share a place on it, and do not fit
    own_place: str | None
    totals: Sequence[Line]
    links: Sequence[Link]


def round_lines(room: OpenRoom, round: Round, members: Sequence[Member]) -> list[Line]:
    """Lists those who have taken part in the round, the best first, as the projector may show them."""
    places = standings.places(room, round)
    entrants = sorted((each for each in members if each.id in places), key=lambda each: places[each.id].rank)
    return [_in_round(room, round, member, places[member.id]) for member in _in_public(room, entrants)]


def total_lines(room: OpenRoom, members: Sequence[Member], own: Member | None) -> list[Line]:
    """Lists the totals of those of the members who may be shown, and always the viewer's own."""
    shown = _in_public(room, sorted(members, key=lambda member: member.rank))
    if own and own not in shown:
        shown.append(own)
    return [_total_line(room, member, is_own=member is own) for member in shown]


def _total_line(room: OpenRoom, member: Member, *, is_own: bool) -> Line:
    name, points = words.name(member, room.row), words.points(member.points)
    return Line(member.id, member.rank, name, points, is_own, has_no_points=not member.points)


def results_of(room: OpenRoom, members: Sequence[Member], own: Member | None = None) -> Results | None:
    """Gives the last round's results, with the totals of these members."""
    if not (round := room.last_finished_round):
        return None
    on_podium, more_on_podium = standings.podium(room, round)
    place = standings.place_of(room, round, own) if own else None
    everything = Link(_("All results"), url_for("rooms.all_results", room_id=room.row.slug))
    return Results(
        round_title=words.round_title(room, round),
        podium=[_in_round(room, round, member, place, is_own=member is own) for member, place in on_podium],
        more_on_podium=more_on_podium,
        own_place=words.place(place.rank, round.entrants, _score(room, round, place)) if place else None,
        totals=total_lines(room, members, own),
        links=[replays(room, round, _("Replays")), everything] if rounds.has_its_game(room, round) else [everything],
    )


def replays(room: OpenRoom, round: Round, label: str) -> Link:
    return Link(label, url_for("rooms.round_games", room_id=room.row.slug, number=round.number), "film")


def _in_public(room: OpenRoom, best_first: list[Member]) -> list[Member]:
    return best_first[: standings.TOP] if room.row.top_five_only else best_first


def _in_round(room: OpenRoom, round: Round, member: Member, place: Place, *, is_own: bool = False) -> Line:
    note = _("Step by step") if place.without_gravity else None
    return Line(member.id, place.rank, words.name(member, room.row), _score(room, round, place), is_own, note)


def _score(room: OpenRoom, round: Round, place: Place) -> str:
    return words.score(room.site.games.get(round.contest.game_name), place.score)
