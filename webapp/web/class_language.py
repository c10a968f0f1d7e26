"""A host can put the pages of a room's members in kana. The browser's own language stays for whoever comes next.

Each whole page asks the database, and keeps the answer in the cookie, so that a move need not ask:

class_language      kana, or the language that the player has chosen in its place
class_language_for  that player's tag
"""

from contextlib import suppress

from flask import Flask, request, session
from werkzeug import Response

from webapp.players.visitor import tag_of
from webapp.rooms import lookup
from webapp.rooms.room import OpenRoom
from webapp.store.database import Unavailable
from webapp.web import language
from webapp.web.context import here, load_page, site, wants_partial
from webapp.web.visitors import has_visitor, visitor, why_signed_out


def install(app: Flask) -> None:
    app.before_request(_follow_own_rooms)


def follow_room(room: OpenRoom) -> None:
    """Call this on a page that leads into a room, whose visitor may not be a member yet."""
    _keep(in_kana=room.row.kana and not room.is_host)


def choose(chosen: str) -> None:
    """Keeps a choice for this player alone if their class set the language, and otherwise for the browser."""
    if _is_kept_for_this_player():
        session["class_language"] = chosen
    else:
        _keep(in_kana=False)
        session["language"] = chosen
    language.use(chosen)


def _follow_own_rooms() -> Response | None:
    if request.method != "GET" or not has_visitor() or _is_between_players():
        return None
    if not wants_partial():
        with suppress(Unavailable):  # some pages need no database
            _keep(in_kana=lookup.is_in_kana_room(site(), visitor()))
    elif request.endpoint == "rooms.show" and _host_has_changed_it():
        return load_page(here())
    return None


def _host_has_changed_it() -> bool:
    return lookup.is_in_kana_room(site(), visitor()) != _is_kept_for_this_player()


def _is_between_players() -> bool:
    """These pages stay in the language of the page before, since the same child is probably still reading."""
    return request.blueprint in ("who", "rooms.joining") or why_signed_out() is not None


def _is_kept_for_this_player() -> bool:
    return session.get("class_language_for") == tag_of(visitor().token)


def _keep(*, in_kana: bool) -> None:
    """The cookie is written only if this changes it."""
    if in_kana and not _is_kept_for_this_player():
        session.update(class_language=language.KANA, class_language_for=tag_of(visitor().token))
    elif not in_kana and "class_language" in session:
        del session["class_language"], session["class_language_for"]
    language.use(None)
