"""The pages on which a host makes a class and looks after its pupils."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, flash, render_template, request, url_for
from werkzeug import Response

from webapp import network
from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.players import faces
from webapp.profiles import belongings, erasing
from webapp.rooms import hosting, hosts, members, pupil_sign_in, pupils, roster, standings
from webapp.rooms.room import OpenRoom, reading
from webapp.rooms.roster import Entry, Roster
from webapp.store.models import Member
from webapp.teaching import tries
from webapp.web import limits
from webapp.web.context import go_back, number, see_other, site
from webapp.web.language import gettext as _
from webapp.web.rooms import controls, words
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.view_models import costs
from webapp.web.view_models.controls import Control, Cost
from webapp.web.view_models.sharing import shared_link
from webapp.web.visitors import visitor

pages = Blueprint("classes", __name__)

_PUPIL = "/r/<room_id>/pupils/<int(max=999999999999):member_id>"


@dataclass(frozen=True)
class Preview:
    pupils: Sequence[tuple[Entry, str]]  # each with the name that they would get
    skipped: Sequence[str]


@pages.get("/classes/new")
def new_page(error: Refusal | None = None, preview: Preview | None = None) -> str:
    return render_template("rooms/new_class.html", error=error, preview=preview)


@pages.post("/classes/new")
@shown_by(new_page)
@limits.imports
def new() -> str | Response:
    hosts.require_account(visitor())
    found, title = _read_roster(), hosting.checked_title(request.form.get("title", ""))
    if "preview" in request.form:
        return new_page(preview=_preview(found, pupils.names_for(found.entries, roster=())))
    return see_other(".pupils_page", room_id=hosting.create(site(), visitor(), title, found.entries))


@pages.get("/r/<room_id>/pupils")
def pupils_page(room_id: str, error: Refusal | None = None, preview: Preview | None = None) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        everyone = room.all_members()
        by_member = {pupil.member_id: pupil for pupil in pupils.everyone(room)}
        return render_template(
            "rooms/pupils.html",
            room=room.row,
            room_title=words.title(room.row),
            roster=[(member, by_member.get(member.id)) for member in everyone if member.on_roster],
            is_shut=pupil_sign_in.is_shut,
            has_guest_hosts=any(not host.account_name for host in hosts.everyone(room)),
            start=controls.close_or_reopen(room) if not room.is_open else None,
            new_cards=controls.new_cards(room),
            error=error,
            preview=preview,
        )


@pages.post("/r/<room_id>/pupils")
@shown_by(pupils_page)
@limits.imports
def add_pupils(room_id: str) -> str | Response:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        hosts.require_account(visitor())
        found = _read_roster()
        preview = _preview(found, pupils.preview(room, found.entries))
    if "preview" in request.form:
        return pupils_page(room_id, preview=preview)
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        if "title" in request.form:
            hosting.set_title(room, request.form["title"])
        pupils.add(room, found.entries)
    return see_other(".pupils_page", room_id=room_id)


def _read_roster() -> Roster:
    return roster.read_roster(with_upload("names").get("names", ""))


def _preview(found: Roster, given_names: Sequence[str]) -> Preview:
    return Preview(list(zip(found.entries, given_names, strict=True)), found.skipped)


@pages.get(_PUPIL)
def pupil_page(room_id: str, member_id: int, error: Refusal | None = None) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        member = pupils.on_roster(room, member_id)
        if pupil := pupils.of_member(room, member):
            cost = costs.of_erasing(member.name, belongings.of_player(room.session, pupil.player))
            url, then = url_for(".delete_pupil", room_id=room_id, member_id=member_id), _pupils_url(room_id)
            removal = Control(_("Delete the pupil"), url, "bin", id="delete-pupil", fields={"next": then}, cost=cost)
        else:
            removal = controls.member_row(room, member, then=request.path).remove
        return render_template(
            "rooms/pupil.html",
            room_id=room_id,
            member=member,
            pupil=pupil,
            is_shut=pupil and pupil_sign_in.is_shut(pupil),
            earlier_seats=_earlier_seats(room),
            give_points=Control(_("Give the points"), request.path, id="give-points", cost=_cost_of_giving(member)),
            new_card=controls.new_cards(room, member),
            removal=removal,
            error=error,
        )


def _earlier_seats(room: OpenRoom) -> dict[int, str]:
    """Returns a label for each member who has results and is not on the roster, by id."""
    seats = [member for member in standings.by_total(room) if member.points and not member.on_roster]
    return {member.id: f"{member.name} · {words.points(member.points)}" for member in seats}


def _cost_of_giving(member: Member) -> Cost:
    question = _("Whose points go to %(name)s? That player leaves the class for good.", name=member.name)
    return Cost(question, _("Give the points"))


@pages.post(_PUPIL)
@shown_by(pupil_page)
@limits.offers
def change_pupil(room_id: str, member_id: int) -> Response:
    form = request.form
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        member = pupils.on_roster(room, member_id)
        if "name" in form:
            member.number = roster.read_number(form.get("number", ""))
            member.reading = roster.read_reading(form.get("reading", ""))
            members.rename(room, member, form["name"])
        if "released" in form:
            pupils.locked(room, member_id).released = read_switch(form, "released")
        if "open_pictures" in form:
            pupils.locked(room, member_id).wrong_tries = []
        if "points_from" in form:
            seat = members.find(room, number("points_from"))
            pupils.give_results(room, seat, member)
            tries.hand_over(room.session, seat, member)
    flash(_("The change is saved."))
    return go_back(".pupil_page", room_id=room_id, member_id=member_id)


@pages.post(f"{_PUPIL}/delete")
@limits.offers
def delete_pupil(room_id: str, member_id: int) -> Response:
    erasing.erase_pupil(site(), visitor(), room_id, member_id)
    return see_other(".pupils_page", room_id=room_id)


@pages.post(f"{_PUPIL}/let-in")
@limits.offers
def let_in(room_id: str, member_id: int) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        pupil_sign_in.grant(room, member_id, number("number"))
    return go_back("rooms.show", room_id=room_id)


@pages.get("/r/<room_id>/cards")
def cards(room_id: str) -> str:
    with reading(site(), visitor(), room_id) as room:
        room.require_host()
        wanted = [pupil for pupil in pupils.everyone(room) if number("pupil") in (None, pupil.member_id)]
    home = shared_link("/")
    return render_template(
        "rooms/cards.html",
        room_id=room_id,
        room_title=words.title(room.row),
        cards=[(pupil, url_for("rooms.joining.card", secret=pupil.card)) for pupil in wanted],
        shared_link=shared_link,
        picture_of=faces.picture_of,
        pictures=words.pictures(),
        only_this_computer=home.only_this_computer,
        only_this_network=network.is_private(home.host),
    )


@pages.post("/r/<room_id>/cards")
@limits.settings
def replace_cards(room_id: str) -> Response:
    with hosting.changing_as_host(site(), visitor(), room_id) as room:
        chosen = [pupils.locked(room, number("pupil"))] if "pupil" in request.form else pupils.all_locked(room)
        pupils.replace_cards(room, chosen)
    flash(_("The old cards no longer work. Print the new ones."))
    return go_back(".pupils_page", room_id=room_id)


def _pupils_url(room_id: str) -> str:
    return url_for(".pupils_page", room_id=room_id)
