"""What only a room's host may do."""

from flask import Blueprint, flash, render_template, request
from werkzeug import Response

from webapp.errors import Stale
from webapp.games.options import read_options
from webapp.games.reading import read_choice, read_number, read_switch
from webapp.profiles import erasing
from webapp.rooms import hosting, hosts, members, pausing, rounds, running, standings
from webapp.rooms.room import OpenRoom, reading
from webapp.rooms.spreadsheet import results_csv
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site
from webapp.web.language import gettext as _
from webapp.web.language import later as _later
from webapp.web.rooms import downloads, words
from webapp.web.rooms.controls import controls_of
from webapp.web.visitors import visitor

pages = Blueprint("host", __name__, url_prefix="/r/<room_id>")


@pages.post("/rounds")
@limits.settings
def start_round(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        playable = [name for name, game in site().games.items() if rounds.kind_of(game)]
        game = site().games[read_choice(request.form, "game", playable)]
        seconds = read_number(request.form, "seconds", rounds.SHORTEST_SECONDS, rounds.LONGEST_SECONDS)
        rounds.start(room, game, seconds, request.form)
    return _to_room(room_id)


@pages.post("/more-time")
@limits.settings
def add_time(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        _require_named_round(room)
        rounds.add_time(room)
    return _to_room(room_id)


@pages.post("/pause")
@limits.offers
def pause(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        pausing.pause(room)
    return _to_room(room_id)


@pages.post("/resume")
@limits.offers
def resume(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        pausing.resume(room)
    return _to_room(room_id)


@pages.post("/end")
@limits.settings
def end_round(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        _require_named_round(room)
        running.stop(room)
        ended = room.latest_round
    running.finish(site(), room_id)
    with reading(site(), visitor(), room_id) as room:
        if ended and not (room.latest_round and room.latest_round.number >= ended.number):
            flash(_("Nobody played, so that round does not count."))
    return _to_room(room_id)


@pages.post("/rounds/<int(max=9999):number>/discard")
@limits.settings
def discard_round(room_id: str, number: int) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        if not (found := rounds.finished(room, number, number)):
            raise Stale("That round is not among the results.")
        standings.discard(room, found[0])
    return see_other("rooms.show", room_id=room_id)


def _require_named_round(room: OpenRoom) -> None:
    """A press that comes late must not end the next round."""
    named = number("round")
    if named and (not room.live_round or room.live_round.number != named):
        raise Stale("That round is already over.")


@pages.get("/controls")
def controls(room_id: str) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        return render_template("rooms/controls.html", room_id=room_id, controls=controls_of(room))


@pages.post("/settings")
@limits.settings
def change_settings(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        if "title" in request.form:
            hosting.set_title(room, request.form["title"])
        hosting.set_switches(room, read_options(hosting.Switches, request.form))
    return go_back(".controls", room_id=room_id)


@pages.post("/members/<int(max=999999999999):member_id>")
@limits.offers
def change_member(room_id: str, member_id: int) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        member = members.find(room, member_id)
        if "name" in request.form:
            members.rename(room, member, request.form["name"])
        if "removed" in request.form:
            members.set_removed(room, member, read_switch(request.form, "removed"))
    running.forfeit_if_removed(site(), room_id, member_id)
    return go_back(".controls", room_id=room_id, _anchor=f"member-{member_id}")


@pages.post("/close")
@limits.settings
def close(room_id: str) -> Response:
    hosting.close(site(), visitor(), room_id)
    return _to_room(room_id)


@pages.post("/reopen")
@limits.settings
def reopen(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        hosting.reopen(room)
    return _to_room(room_id)


@pages.post("/delete")
@limits.settings
def delete(room_id: str) -> Response:
    erasing.erase_room(site(), visitor(), room_id)
    return see_other("home.index")


@pages.post("/host-link")
@limits.settings
def make_host_link(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        hosts.new_link(room)
    return go_back(".controls", room_id=room_id, _anchor="second-device")


@pages.get("/host/<secret>")
def host_link(room_id: str, secret: str) -> str:
    """Only a press uses the link up, so a chat program's preview does not."""
    with reading(site(), visitor(), room_id) as room:
        needs_account = room.row.is_class and not visitor().has_account
    return render_template("rooms/host_link.html", needs_account=needs_account)


@pages.post("/host/<secret>")
@limits.sign_ins
def use_host_link(room_id: str, secret: str) -> Response:
    hosts.use_link(site(), visitor(), room_id, secret)
    return _to_room(room_id)


@pages.post("/hosts/<player_slug>/remove")
@limits.settings
def remove_host(room_id: str, player_slug: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        hosts.remove(room, player_slug)
    return go_back(".controls", room_id=room_id)


@pages.get("/results.csv")
def download(room_id: str) -> Response:
    *headings, team_heading = downloads.headings([_later("rank"), _later("name"), _later("points"), _later("team")])
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        finished = rounds.finished(room)
        headings += [words.round_title(room, round) for round in finished]
        if room.row.teams:
            headings.append(team_heading)
        data = results_csv(room, finished, headings, lambda member: words.name(member, room.row), words.team_names())
    return downloads.spreadsheet(data, room.row)


def _to_room(room_id: str) -> Response:
    return go_back("rooms.show", room_id=room_id)
