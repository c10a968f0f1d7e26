"""The host's screen, which is made for a projector. It shows no board of a race."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import url_for
from markupsafe import Markup

from webapp.contests.tally import unfinished_matches
from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches.match import Match
from webapp.players.visitor import NOBODY
from webapp.rooms import counting, members, pupil_sign_in, rounds
from webapp.rooms.room import OpenRoom
from webapp.store.models import Activity, EntryRequest, Member, Phase, Round
from webapp.web.context import here
from webapp.web.language import gettext as _
from webapp.web.rooms import controls, results, words
from webapp.web.rooms.results import Goal, Line, Results
from webapp.web.rooms.round_controls import round_controls
from webapp.web.view_models.controls import Control
from webapp.web.view_models.sharing import SharedLink, shared_link
from webapp.web.view_models.summary import summary_of

_LEADERS = 10  # places that are large, and move
_LARGE_NAMES = 40
_MINUTES = (2, 3, 5, 10, 15, 20, 30, 45)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    activity: str
    yet_to_come: bool
    team: int | None


@dataclass(frozen=True)
class LiveBoard:
    slug: str
    game_name: str
    names: Sequence[str]
    picture: Markup


@dataclass(frozen=True)
class LiveRound:
    title: str
    goal: str
    note: str | None
    time_left: int
    stars: Goal | None  # which takes the place of all the lines
    teams: Sequence[Line]
    leaders: Sequence[Line]
    others: Sequence[Line]
    boards: Sequence[LiveBoard]


@dataclass(frozen=True)
class Screen:
    topic: str
    version: int
    phase: str
    code: str | None
    join: SharedLink
    locked: bool
    is_class: bool
    is_paused: bool
    controls: Sequence[Control]
    close_or_reopen: Control
    entry_requests: Sequence[Control]
    people: Sequence[Person]
    round: LiveRound | None
    results: Results | None

    @property
    def away(self) -> list[str]:
        return [person.name for person in self.people if person.activity == Activity.AWAY and not person.yet_to_come]

    @property
    def stuck(self) -> list[str]:
        return [person.name for person in self.people if person.activity == Activity.STUCK]

    @property
    def yet_to_come(self) -> list[str]:
        return [person.name for person in self.people if person.yet_to_come] if self.code else []

    @property
    def longest_list(self) -> int:
        """Returns how many names of those who are away, or the like, fit beside the standings."""
        return _LEADERS if len(self.people) <= _LEADERS else 3

    @property
    def is_crowded(self) -> bool:
        return len(self.people) > _LARGE_NAMES and not self.is_class


@dataclass(frozen=True)
class RoundForm:
    game: AnyGame
    title: str
    goal: str
    template: str  # with the fields of its own options
    lengths: Sequence[tuple[int, str]]  # in seconds, and in words
    usual_length: int = rounds.USUAL_SECONDS


def screen_of(room: OpenRoom) -> Screen:
    topic, round, present = topics.of_room(room.row.slug), room.live_round, room.members()
    return Screen(
        topic=topic,
        version=topics.version_of(room.session, topic),
        phase=phase_of(room),
        code=room.row.code,
        join=shared_link(url_for("rooms.joining.page", code=room.row.code)),
        locked=room.row.locked,
        is_class=room.row.is_class,
        is_paused=room.is_paused,
        controls=round_controls(room, back_to=here()),
        close_or_reopen=replace(controls.close_or_reopen(room), fields={"next": here()}),
        entry_requests=[_let_in(room, request) for request in pupil_sign_in.requests_to(room) if not request.granted],
        people=[_person(room, member) for member in sorted(present, key=lambda member: member.team or 0)],
        round=_live_round(room, round, present) if round else None,
        results=None if round or _is_gathering(room) else results.results_of(room, present),
    )


def _is_gathering(room: OpenRoom) -> bool:
    """Until an hour's first round, a class needs the large code and the names more than last week's podium."""
    last_round = room.latest_round
    has_played = last_round is not None and last_round.contest.closes_at >= room.row.opened_at
    return room.row.is_class and room.is_open and not has_played


def _person(room: OpenRoom, member: Member) -> Person:
    is_yet_to_come = members.is_yet_to_come(member, room.row)
    return Person(member.id, words.name(member, room.row), member.activity, is_yet_to_come, member.team)


def _let_in(room: OpenRoom, request: EntryRequest) -> Control:
    member = request.pupil.member
    url = url_for("rooms.classes.let_in", room_id=room.row.slug, member_id=member.id)
    fields = {"number": request.number, "next": here()}
    label = f"{request.number} {words.name(member, room.row)}"
    return Control(label, url, "tick", id=f"let-in-{request.number}", style="primary", fields=fields)


def phase_of(room: OpenRoom) -> str:
    if room.live_round:
        return room.live_round.phase
    return "lobby" if room.is_open else "closed"


def round_forms(games: Sequence[AnyGame]) -> list[RoundForm]:
    lengths = [(minutes * 60, _("%(minutes)s min", minutes=minutes)) for minutes in _MINUTES]
    return [
        RoundForm(game, words.kind_title(game), words.goal(game), _options_template(game), lengths)
        for game in games
        if rounds.kind_of(game)
    ]


def _options_template(game: AnyGame) -> str:
    return f"{game.name}/race.html" if game.race else "rooms/arena_options.html"


def _live_round(room: OpenRoom, round: Round, present: Sequence[Member]) -> LiveRound:
    teams, lines = results.live_lines(room, round, present)
    notes: dict[str, str] = {
        Phase.COUNTDOWN: _("Get ready!"),
        Phase.PLAYING_OUT: _("Time is up. The last games are being played out."),
    }
    return LiveRound(
        title=words.round_title(room, round),
        goal=words.goal_of(room, round),
        note=_("Eyes on the teacher") if room.is_paused else notes.get(round.phase),
        time_left=rounds.time_left(room, round),
        stars=results.goal_of(round),
        teams=teams,
        leaders=lines[:_LEADERS],
        others=lines[_LEADERS:],
        boards=_live_boards(room, round) if round.is_arena and not room.is_paused else (),
    )


def _live_boards(room: OpenRoom, round: Round) -> list[LiveBoard]:
    boards = []
    for row in unfinished_matches(room.session, round.contest, limit=counting.LIVE_BOARDS):
        summary = summary_of(Match(room.site, room.session, row, NOBODY))
        names = [identity.name for identity in summary.players]
        boards.append(LiveBoard(row.slug, row.game_name, names, summary.presenter.picture(summary.view)))
    return boards
