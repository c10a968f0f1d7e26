"""What stands in for a board in a countdown or in a pause. It shows no level and no piece."""

from dataclasses import dataclass

from flask import render_template, url_for

from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches.match import Match
from webapp.rooms import lookup, rounds
from webapp.rooms.room import OpenRoom
from webapp.store.models import Round
from webapp.web.context import wants_partial
from webapp.web.language import gettext as _
from webapp.web.rooms import words


@dataclass(frozen=True)
class WaitingBoard:
    game: AnyGame
    url: str  # of the board that takes its place
    revision: int
    ply: int
    title: str
    note: str
    countdown: int | None  # None in a pause
    topic: str
    version: int
    duel_bar: object = None  # passed on unread, since rooms know nothing of duels


def waiting_board_of(match: Match) -> WaitingBoard:
    room, round = _room_and_round(match)
    topic = topics.of_start(room.row.slug)
    return WaitingBoard(
        game=match.game,
        url=url_for("board.start" if match.player else "board.show", slug=match.row.slug),
        revision=match.row.revision,
        ply=match.row.ply,
        title=words.round_title(room, round),
        note=_("The round is paused.") if room.is_paused else words.goal_of(room, round),
        countdown=None if room.is_paused else rounds.time_left(room, round),
        topic=topic,
        version=topics.version_of(match.session, topic),
    )


def clock_for_bar(match: Match) -> str:
    return render_template("rooms/time_left.html", time_left=rounds.time_to_bell(*_room_and_round(match)))


def _room_and_round(match: Match) -> tuple[OpenRoom, Round]:
    assert match.contest, "every round's match has its contest"
    round, row = lookup.round_of(match.session, match.contest)
    return OpenRoom(match.site, match.session, row, match.visitor), round


def render(waiting: WaitingBoard) -> str:
    template = "rooms/waiting_board.html" if wants_partial() else "rooms/waiting_board_page.html"
    return render_template(template, waiting=waiting, game=waiting.game, duel_bar=waiting.duel_bar)
