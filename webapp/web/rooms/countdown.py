"""A racer's board during the countdown, which shows nothing of the level or the pieces."""

from dataclasses import dataclass

from flask import render_template, url_for

from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches.match import Match
from webapp.rooms import lookup, rounds
from webapp.rooms.room import OpenRoom
from webapp.store.models import Round
from webapp.web.context import wants_partial
from webapp.web.rooms import words


@dataclass(frozen=True)
class Countdown:
    game: AnyGame
    url: str
    title: str
    goal: str
    time_left: int
    topic: str
    version: int


def countdown_of(match: Match) -> Countdown:
    room, round = _room_and_round(match)
    topic = topics.of_start(room.row.slug)
    return Countdown(
        game=match.game,
        url=url_for("board.start", slug=match.row.slug),
        title=words.round_title(room, round),
        goal=words.goal(match.game),
        time_left=rounds.time_left(room, round),
        topic=topic,
        version=topics.version_of(match.session, topic),
    )


def clock_for_bar(match: Match) -> str:
    return render_template("rooms/time_left.html", time_left=rounds.time_to_bell(*_room_and_round(match)))


def _room_and_round(match: Match) -> tuple[OpenRoom, Round]:
    assert match.contest, "every round's match has its contest"
    round, row = lookup.round_of(match.session, match.contest)
    return OpenRoom(match.site, match.session, row, match.visitor), round


def render(countdown: Countdown) -> str:
    template = "rooms/countdown.html" if wants_partial() else "rooms/countdown_page.html"
    return render_template(template, countdown=countdown, game=countdown.game)
