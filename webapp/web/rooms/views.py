"""A room's pages for everyone in it: the room itself, and the way to one's match."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.contests.tally import Attempt, attempts_by_player
from webapp.games.reading import read_number
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.matches import opening, starting
from webapp.rooms import hosting, lookup, members, pupils, rounds, standings
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.store.database import Unavailable
from webapp.store.models import Member, Round
from webapp.web import limits
from webapp.web.context import load_page, number, see_other, site, wants_partial
from webapp.web.language import gettext as _
from webapp.web.rooms import classes, controls, host, joining, results, screen, teams, words
from webapp.web.rooms.player import PlayerView, player_view
from webapp.web.rooms.round_controls import round_controls
from webapp.web.view_models.controls import Control, Link
from webapp.web.visitors import visitor, why_signed_out

_ROUNDS_ON_A_PAGE = 50
_FOLLOWERS = ("rooms.show", "rooms.bar", "rooms.while_removed")  # what a room's open pages fetch by themselves

pages = Blueprint("rooms", __name__, template_folder="templates")
pages.register_blueprint(classes.pages)
pages.register_blueprint(host.pages)
pages.register_blueprint(joining.pages)
pages.register_blueprint(teams.pages)


@pages.before_request
def _send_on_a_page_whose_player_has_gone() -> Response | None:
    """A room's open page asks who is playing once its player is signed out, as at the end of a class's hour."""
    if request.endpoint in _FOLLOWERS and wants_partial() and why_signed_out():
        return load_page(url_for("who.show"))
    return None


@pages.after_request
def _send_on_a_page_whose_room_has_gone(response: Response) -> Response:
    """The whole page then says that the room has been deleted, and has a way on."""
    if request.endpoint in _FOLLOWERS and wants_partial() and response.status_code == 404:
        return load_page(url_for("rooms.show", **(request.view_args or {})))
    return response


@pages.post("/rooms/new")
@limits.settings
def new() -> Response:
    return see_other(".show", room_id=hosting.create(site(), visitor(), request.form.get("title", "")))


@pages.get("/r/<room_id>")
def show(room_id: str) -> ResponseReturnValue:
    site().choices.refresh()  # the page asks only once when the owner turns to made-up names
    with reading(site(), visitor(), room_id) as room:
        if not (room.is_host or wants_partial()) and (seat := _removed_seat(room)):
            return render_template("rooms/removed_page.html", reason=room.why_shut_out(), **_following(room, seat)), 403
        context = _for_host(room) if room.is_host else _for_member(room)
        page = "screen" if room.is_host else "lobby"
        context |= {"room_id": room_id, "room_title": words.title(room.row), "phase": screen.phase_of(room)}
    return render_template(f"rooms/{page}.html" if wants_partial() else f"rooms/{page}_page.html", **context)


def _for_host(room: OpenRoom) -> dict[str, object]:
    """A host who plays is taken to their games like anyone else, unless this is the projector."""
    plays_here = room.membership and not room.membership.removed and request.args.get("view") != "projector"
    return {
        "screen": screen.screen_of(room),
        "player": player_view(room, room.require_member()) if plays_here else None,
        "is_member": room.membership is not None and not room.membership.has_left,
        "round_forms": [] if wants_partial() else screen.round_forms(list(site().games.values())),
    }


def _for_member(room: OpenRoom) -> dict[str, object]:
    # An open page is sent on to the whole page that says so.
    member = room.membership if room.membership and wants_partial() else room.require_member()
    if member.removed:
        return {
            "player": player_view(room, member),
            "round": None,
            "results": None,
            "team": None,
            "is_class": room.row.is_class,
        }
    round = room.live_round
    return {
        "player": player_view(room, member),
        "round": (words.round_title(room, round), words.goal_of(room, round)) if round else None,
        "results": None if round else results.results_of(room, standings.leaders(room), member),
        "is_class": room.row.is_class,
        "team": member.team,
        "can_leave": not pupils.of_member(room, member),
        "why_name_is_fixed": members.why_name_is_fixed(room, member),
    }


@pages.get("/r/<room_id>/removed")
def while_removed(room_id: str) -> str | Response:
    """Sends a removed member's page back to the room once the host has let them in again."""
    with reading(site(), visitor(), room_id) as room:
        if seat := _removed_seat(room):
            return render_template("rooms/while_removed.html", **_following(room, seat))
        room.require_member()
    return load_page(url_for(".show", room_id=room_id))


def _removed_seat(room: OpenRoom) -> Member | None:
    seat = room.membership
    return seat if seat and seat.removed and not seat.has_left else None


def _following(room: OpenRoom, seat: Member) -> dict[str, object]:
    topic = topics.of_member(room.row.slug, seat.id)
    return {"room_id": room.row.slug, "topic": topic, "version": topics.version_of(room.session, topic)}


@pages.get("/r/<room_id>/here")
def note_page(room_id: str) -> Response:
    """A member's page asks for this if it has no JavaScript."""
    with reading(site(), visitor(), room_id) as room:
        site().presence.keep(topics.of_member(room_id, room.require_member().id))
    return Response(status=204)


@pages.route("/r/<room_id>/play", methods=["GET", "POST"])
@limits.new_games
def play(room_id: str) -> Response:
    """A POST may name a stage of a race."""
    stage = read_number(request.form, "stage", 1, 99)
    with changing(site(), visitor(), room_id) as room:
        only_hosts = room.is_host and not room.membership
        slug = None if only_hosts else rounds.enter(room, stage - 1 if stage else None)
    return see_other("board.show", slug=slug) if slug else see_other(".show", room_id=room_id)


@pages.post("/r/<room_id>/practise")
@limits.new_games
def practise(room_id: str) -> Response:
    with reading(site(), visitor(), room_id) as room:
        room.require_member()
        round = room.live_round
        game = rounds.game_of(room, round) if round and round.is_arena else None
    if not game or not game.bot:
        raise Illegal("No round is being played just now.")
    chosen = opening.from_form(game, {"opponent": game.bot.levels[0]}, site().rng)
    return see_other("board.show", slug=starting.start(site(), visitor(), game, chosen))


@dataclass(frozen=True)
class Bar:
    """The bar on a match's pages shows the time left, the player's place, and the way on."""

    room_id: str
    refresh_url: str
    title: str
    player: PlayerView
    team: int | None
    controls: Sequence[Control]  # for a host who plays too
    stand_in_url: str | None  # when a pause has just begun, of what takes the board's place


@pages.get("/r/<room_id>/bar")
def bar(room_id: str) -> str:
    found = _bar(room_id, request.args.get("at", ""), number("round"))
    return render_template("rooms/bar.html", bar=found or abort(404))


@pages.app_template_global()
def room_bar() -> Bar | None:
    slug = (request.view_args or {}).get("slug")
    try:
        room_id = lookup.room_to_follow(site(), visitor(), slug) if slug else None
        return _bar(room_id, slug, None) if room_id and slug else None
    except Unavailable:
        return None


def _bar(room_id: str, at: str, came_for: int | None) -> Bar | None:
    with reading(site(), visitor(), room_id) as room:
        if not room.membership:
            return None
        player = player_view(room, room.membership, at, came_for)
        round = room.live_round.number if room.live_round else came_for
        board_url = url_for("board.show", slug=at) if at else url_for("rooms.show", room_id=room_id)
        covers_board = player.is_paused and player.is_in_round and wants_partial()
        return Bar(
            room_id,
            refresh_url=url_for("rooms.bar", room_id=room_id, at=at, round=round),
            title=words.title(room.row),
            player=player,
            team=room.membership.team,
            controls=round_controls(room, board_url, on_a_board=True) if room.is_host else (),
            stand_in_url=board_url if covers_board else None,
        )


@pages.get("/r/<room_id>/results")
def all_results(room_id: str) -> str:
    """Shows everyone's total, and leads to the replays of the rounds up to the number `to`."""
    with reading(site(), visitor(), room_id) as room:
        own = None if room.is_host else room.require_member()
        latest = room.last_finished_round.number if room.last_finished_round else 0
        last = min(number("to") or latest, latest)
        before = max(0, last - _ROUNDS_ON_A_PAGE)
        listed = [round for round in rounds.finished(room, before + 1, last) if rounds.has_its_game(room, round)]
        return render_template(
            "rooms/results.html",
            room_id=room_id,
            totals=results.total_lines(room, room.members(), own),
            replays=[results.replays(room, round, words.round_name(round)) for round in reversed(listed)],
            earlier=url_for(".all_results", room_id=room_id, to=before, _anchor="replays") if before else None,
        )


@pages.get("/r/<room_id>/rounds/<int(max=9999):number>")
def round_games(room_id: str, number: int) -> str:
    """Lists each player's matches of a finished round, by name. Where places are hidden, so are those players."""
    with reading(site(), visitor(), room_id) as room:
        own = None if room.is_host else room.require_member()
        round = next(iter(rounds.finished(room, number, number)), None)
        if not (round and rounds.has_its_game(room, round)):
            abort(404)
        by_player = attempts_by_player(room.session, round.contest)
        everyone = room.members()
        hides_some = bool(round.goal or room.row.top_five_only) and not (room.is_host and "everyone" in request.args)
        public = results.public_entrants(room, round, standings.places(room, round), everyone)
        players = [
            (words.name(member, room.row), _links_to(room, round, by_player[member.player_id]))
            for member in everyone
            if member.player_id in by_player and (not hides_some or member in public or member is own)
        ]
        return render_template(
            "rooms/round.html",
            room_id=room_id,
            heading=words.round_title(room, round),
            hides_some=hides_some,
            discard=controls.discard(room, round) if room.is_host else None,
            players=sorted(players, key=lambda each: each[0]),
        )


def _links_to(room: OpenRoom, round: Round, attempts: list[Attempt]) -> list[Link]:
    game = rounds.game_of(room, round)
    links = []
    for count, attempt in enumerate((each for each in attempts if each.last_ply), 1):
        if not game.solver:
            label, endpoint = _("Replay"), "replay.show"
        elif round.is_arena:
            label, endpoint = _("Game %(number)s", number=count), "coach.review"
        else:
            label = f"{_('Level %(number)s', number=attempt.stage + 1)} · {words.score(game, attempt.score or 0)}"
            endpoint = "coach.compare"
        links.append(Link(label, url_for(endpoint, slug=attempt.slug), "film"))
    return links
