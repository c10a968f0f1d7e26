"""The host's page of teams, which can go on the projector."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.games.reading import read_number
from webapp.games.refusals import Malformed
from webapp.live import topics
from webapp.rooms import hosting, teams
from webapp.rooms.room import reading
from webapp.web import limits
from webapp.web.context import go_back, site, wants_partial
from webapp.web.rooms import words
from webapp.web.visitors import visitor

pages = Blueprint("teams", __name__, url_prefix="/r/<room_id>/teams")
pages.add_app_template_global(words.team_names)


@pages.get("")
def show(room_id: str) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        everyone, topic = room.members(), topics.of_room(room_id)
        return render_template(
            "rooms/teams.html" if wants_partial() else "rooms/teams_page.html",
            room_id=room_id,
            topic=topic,
            version=topics.version_of(room.session, topic),
            counts=range(teams.FEWEST, teams.MOST + 1),
            teams={
                team: {member.id: words.name(member, room.row) for member in everyone if member.team == team}
                for team in range(1, room.row.teams + 1)
            },
        )


@pages.post("")
@limits.settings
def draw(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        count = read_number(request.form, "count", 0, teams.MOST)
        if count is None:
            raise Malformed("A room has two to eight teams, or none.")
        teams.draw(room, count)
    return go_back(".show", room_id=room_id)


@pages.post("/move")
@limits.offers
def move(room_id: str) -> Response:
    chosen = request.form.getlist("member")
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        team = read_number(request.form, "team", 1, teams.MOST)
        teams.move(room, [member for member in room.members() if str(member.id) in chosen], team)
    return go_back(".show", room_id=room_id)
