"""A room's results: the last round's podium and the running total."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import url_for

from webapp.rooms import rounds, standings
from webapp.rooms.room import OpenRoom
from webapp.store.models import Round
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.view_models.controls import Link

TOP = 5  # places that are shown where nobody is to be last in public
_PODIUM = 3


@dataclass(frozen=True)
class Line:
    id: int  # the member's
    rank: int
    name: str
    score: str
    own: bool = False
    note: str | None = None


@dataclass(frozen=True)
class Results:
    round_title: str
    podium: Sequence[Line]
    more_on_podium: int  # who share a place on it, and do not fit
    own_place: str | None
    totals: Sequence[Line]
    rounds: Sequence[Link]


def round_lines(room: OpenRoom, round: Round) -> list[Line]:
    """Lists everyone who has taken part in the round, the best first."""
    game, (places,) = room.site.games.get(round.contest.game_name), standings.places(room, [round])
    names = {member.id: words.name(member, room.row) for member in room.members()}
    slowed = {
        id for id, (*_rest, without_gravity) in standings.stored_tallies(room.session, round).items() if without_gravity
    }
    own_id = room.membership.id if room.membership else None
    return [
        Line(
            id,
            place.rank,
            names[id],
            words.score(game, place.score),
            id == own_id,
            _("Step by step") if id in slowed else None,
        )
        for id, place in places.items()
    ]


def in_public(room: OpenRoom, lines: Sequence[Line], *, with_own: bool) -> list[Line]:
    if not room.row.top_five_only:
        return list(lines)
    return [line for index, line in enumerate(lines) if index < TOP or (with_own and line.own)]


def results_of(room: OpenRoom, *, for_projector: bool) -> Results | None:
    if not (finished := standings.finished_rounds(room)):
        return None
    lines = round_lines(room, finished[-1])
    own = None if for_projector else next((line for line in lines if line.own), None)
    own_id = room.membership.id if room.membership else None
    totals = [
        Line(
            total.member.id,
            total.rank,
            words.name(total.member, room.row),
            words.points(total.points),
            total.member.id == own_id,
        )
        for total in standings.totals(room, finished)
    ]
    on_podium = [line for line in lines if line.rank <= _PODIUM]
    return Results(
        round_title=words.round_title(room, finished[-1]),
        podium=on_podium[:TOP],
        more_on_podium=len(on_podium[TOP:]),
        own_place=words.place(own.rank, len(lines), own.score) if own else None,
        totals=in_public(room, totals, with_own=not for_projector),
        rounds=[
            Link(
                words.round_name(each),
                url_for("rooms.round_games", room_id=room.row.slug, number=each.number),
                "film",
            )
            for each in reversed(finished)
            if rounds.has_its_game(room, each)
        ],
    )
