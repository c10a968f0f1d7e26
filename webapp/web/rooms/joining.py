"""The ways into a room or a class, and the way out."""

from contextlib import suppress

from flask import Blueprint, flash, render_template, request, url_for
from werkzeug import Response

from webapp.errors import NoSuchRoom, TooManyCodes, WrongCode
from webapp.games.reading import read_choice, read_switch
from webapp.games.refusals import Refusal
from webapp.live import topics
from webapp.players import faces
from webapp.rooms import joining, members, pupil_sign_in, pupils
from webapp.rooms.joining import Joiner
from webapp.rooms.room import OpenRoom, changing, reading
from webapp.store.models import Room
from webapp.web import class_language, limits, visitors
from webapp.web.context import go_back, load_page, number, see_other, site, site_choices, wants_partial
from webapp.web.language import gettext as _
from webapp.web.rooms import words
from webapp.web.typed_forms import shown_by
from webapp.web.visitors import visitor

pages = Blueprint("joining", __name__)


def page_for_code(error: Refusal | None = None) -> str:
    """A class's code leads to its names. Any other leads to the form that asks for a name."""
    code = request.values.get("code", "")[:40]
    asks_for_name = not site_choices().generated_names_only
    is_code_wrong = isinstance(error, WrongCode | TooManyCodes)
    if code and not is_code_wrong:
        try:
            with joining.by_code(site(), visitor(), code) as room:
                class_language.follow_room(room)
                if room.row.is_class and not ("as" in request.values and joining.takes_names(room)):
                    return _class_page(room, error)
                asks_for_name = not members.has_made_up_names(room)
        except Refusal:
            if not error:
                raise
            is_code_wrong = True
    return render_template(
        "rooms/join.html", code=code, needs_code=is_code_wrong or not code, asks_for_name=asks_for_name, error=error
    )


def _class_page(room: OpenRoom, error: Refusal | None) -> str:
    everyone = pupils.everyone(room)
    context = {"room_title": words.title(room.row), "code": room.row.code, "error": error, **_while_open(room)}
    if pupil := next((each for each in everyone if each.member_id == number("pupil")), None):
        first = number("first")
        return render_template(
            "rooms/pictures.html",
            pupil=pupil.member,
            face=faces.picture_of(pupil.player),
            pictures=words.pictures(),
            first=first if first in pupils.PICTURES and not error else None,
            is_shut=pupil_sign_in.is_shut(pupil),
            **context,
        )
    return render_template(
        "rooms/names.html",
        pupils=[(pupil.member, faces.picture_of(pupil.player)) for pupil in everyone],
        own_seat=room.membership if room.membership and not room.membership.removed else None,
        **context,
    )


@pages.get("/join")
@shown_by(page_for_code)
def page() -> str:
    return page_for_code()


@pages.post("/join")
@shown_by(page_for_code)
@limits.settings
def join() -> str | Response:
    code, name = request.form.get("code", ""), request.form.get("name", "")
    if "first" in request.form:
        return page_for_code()  # which asks for the second picture
    if "pupil" in request.form:
        pictures = request.form.get("pictures", "")
        slug, sign_in = pupil_sign_in.enter_by_pictures(site(), visitor(), code, number("pupil"), pictures)
        visitors.keep_sign_in(sign_in)
        return see_other("rooms.show", room_id=slug)
    joiner = _read_joiner()
    try:
        joined = joining.join(site(), visitor(), code, name, joiner)
    except joining.IsAClass:
        if name.strip():
            raise
        return see_other(".page", code=code)
    if joiner is Joiner.NEW:
        visitors.keep_guest(joined.token)
    if not joined.has_typed_name:
        flash(_("Everyone has a made-up name."))
    return see_other("rooms.show", room_id=joined.slug)


def _read_joiner() -> Joiner:
    if request.form.get("as"):
        return Joiner(read_choice(request.form, "as", [Joiner.SAME, Joiner.NEW]))
    return Joiner.UNSURE if "asked" in request.form else Joiner.UNSAID


@pages.get("/join/while-open")
def while_open() -> str | Response:
    """This page takes no code, so that waiting never counts as trying a wrong one."""
    with suppress(NoSuchRoom), reading(site(), visitor(), request.args.get("room", "")) as room:
        if room.is_open and str(room.row.opened_at) == request.args.get("since"):
            return render_template("rooms/while_open.html", **_while_open(room))
    return load_page(url_for("who.show"))


def _while_open(room: OpenRoom) -> dict[str, object]:
    topic = topics.of_entry_requests(room.row.slug)
    return {"room": room.row, "topic": topic, "version": topics.version_of(room.session, topic)}


@pages.post("/join/ask")
@limits.settings
def ask() -> Response:
    pupil_sign_in.ask_to_enter(site(), visitor(), request.form.get("code", ""), number("pupil"))
    return see_other(".waiting")


@pages.get("/join/ask")
def waiting() -> str | Response:
    """The whole page signs the pupil in once the host has agreed. Its partial only says when to load it again."""
    with site().database.read() as session:
        if not (found := pupil_sign_in.own_request(site(), session, visitor())):
            return _no_longer_waiting()
        asked, room = found
        topic = topics.of_entry_requests(room.slug)
        version = topics.version_of(session, topic)
    if asked.granted and not wants_partial():
        visitors.keep_sign_in(pupil_sign_in.enter_by_approval(site(), visitor(), room.slug, asked.pupil.member_id))
        return see_other("rooms.show", room_id=room.slug)
    template = "rooms/asking.html" if wants_partial() else "rooms/asking_page.html"
    return render_template(template, asked=asked, code=room.code, topic=topic, version=version)


def _no_longer_waiting() -> Response:
    if wants_partial():
        return load_page(request.path)
    if visitor().is_pupil:
        return see_other("home.index")
    flash(_("Nobody let this tablet in. Scan the code, and ask again."))
    return see_other(".page")


@pages.get("/card/<secret>")
def card(secret: str) -> str:
    """Only a press signs anyone in, and not a camera's or a chat program's preview."""
    with site().database.read() as session:
        pupil = pupil_sign_in.card_holder(session, secret)
        room = session.get_one(Room, pupil.member.room_id)
        class_language.follow_room(OpenRoom(site(), session, room, visitor()))
    return render_template("rooms/card.html", name=pupil.member.name, face=faces.picture_of(pupil.player), room=room)


@pages.post("/card/<secret>")
@limits.settings
def use_card(secret: str) -> Response:
    own_device = read_switch(request.form, "own_device")
    visitors.keep_sign_in(pupil_sign_in.enter_by_card(site(), visitor(), secret, own_device=own_device))
    return go_back()


@pages.post("/r/<room_id>/name")
@limits.settings
def rename(room_id: str) -> Response:
    with changing(site(), visitor(), room_id) as room:
        members.rename_self(room, request.form.get("name", ""))
    return see_other("rooms.show", room_id=room_id)


@pages.post("/r/<room_id>/leave")
@limits.settings
def leave(room_id: str) -> Response:
    with changing(site(), visitor(), room_id) as room:
        members.leave(room)
    flash(_("You have left the room."))
    return go_back()
