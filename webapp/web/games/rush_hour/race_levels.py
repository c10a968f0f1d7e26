"""The page on which a host chooses a race's levels by their pictures. It hands them to the room's own form."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.games.refusals import Malformed
from webapp.games.rush_hour.game import MOST_RACE_LEVELS
from webapp.live import topics
from webapp.making import gallery
from webapp.rooms.room import reading
from webapp.teaching.tasks import Task
from webapp.web.context import see_other, site
from webapp.web.games.rush_hour.paper import RushHourPaper
from webapp.web.presenter import presenter_of
from webapp.web.teaching.cards import card_of
from webapp.web.teaching.picker import MOST_PICTURES, picker_of
from webapp.web.visitors import visitor

pages = Blueprint("race_levels", __name__)


@pages.get("/race-levels/<room_id>")
def choose(room_id: str) -> ResponseReturnValue:
    game, paper = site().games["rush-hour"], RushHourPaper()
    view = request.args.get("view")
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        ids, error = paper.sort_out(game, paper.asked_ids()[:MOST_PICTURES])
        if len(ids) > MOST_RACE_LEVELS:
            error = Malformed("A race may have at most %(limit)s levels.", limit=MOST_RACE_LEVELS)
        if "done" in request.args and not error:
            levels = " ".join(ids) or None
            return see_other("rooms.show", room_id=room_id, view=view, levels=levels, _anchor="next-round")

        # The oldest come first, so that a new one moves no picture from under a finger.
        made_here = [listing.level.id for listing in reversed(gallery.made_in(room, game))]
        others = [Task(game, id) for id in ids if id not in made_here]
        topic = topics.of_room(room_id)
        page = render_template(
            "rush-hour/race_levels.html",
            room_id=room_id,
            view=view,
            picker=picker_of(room.session, room.row, {game: presenter_of(game).task_sets()}, others),
            made_here=[(card_of(room.session, room.row, Task(game, id)), id in ids) for id in made_here],
            topic=topic,
            version=topics.version_of(room.session, topic),
            error=error,
        )
    return page, 422 if error and "done" in request.args else 200
