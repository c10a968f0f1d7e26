"""A racer's board during the countdown, which shows nothing of the level or the pieces."""

from dataclasses import dataclass

from flask import render_template, url_for

from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches.match import Match
from webapp.rooms import lookup, rounds
from webapp.rooms.room import OpenRoom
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
    assert match.contest, "only a race's match waits for a countdown"
    round, row = lookup.round_of(match.session, match.contest)
    room, topic = OpenRoom(match.site, match.session, row, match.visitor), topics.of_start(row.slug)
    return Countdown(
        game=match.game,
        url=url_for("board.show", slug=match.row.slug),
        title=words.round_title(room, round),
        goal=words.goal(match.game),
        time_left=rounds.time_left(room, round),
        topic=topic,
        version=topics.version_of(match.session, topic),
    )


def render(countdown: Countdown) -> str:
    template = "rooms/countdown.html" if wants_partial() else "rooms/countdown_page.html"
    return render_template(template, countdown=countdown, game=countdown.game)
