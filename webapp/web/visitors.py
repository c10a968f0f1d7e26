"""Who is at this browser. This module alone reads and writes that in the cookie, which holds:

browser   an id that stays the same whoever plays
guest     the token of the browser's present guest, who is set aside while someone is signed in
sign_in   the id of a sign-in, if there is one
former    for each guest who became an account here, their tag and the account's
renewed   the day on which the cookie last got its full lifetime
"""

import re

from flask import Flask, flash, g, request, session

from webapp.errors import SignedOut
from webapp.players import guests, identity, sign_ins
from webapp.players.visitor import NOBODY, Visitor, digest, new_token, tag_of
from webapp.site import DAY
from webapp.web.context import HAS_LEFT, arrived_at, site, wants_partial
from webapp.web.language import explain

_MOST_FORMER = 8
_NEED_NO_VISITOR = ("static", "home.health", "home.manifest", "live.events", "live.game_events")
_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def install(app: Flask) -> None:
    app.before_request(_load_sign_in)
    app.jinja_env.globals |= {"visitor": visitor, "player_tags": player_tags}


def visitor() -> Visitor:
    if "visitor" not in g:
        _fill_cookie()
        sign_in = g.get("sign_in")
        g.visitor = Visitor(
            token=sign_in.token if sign_in else session["guest"],
            sign_in=session["sign_in"] if sign_in else None,
            is_pupil=bool(sign_in and sign_in.is_pupil),
            browser=session["browser"],
            guest=session["guest"],
            is_new=session.new,
            address=request.remote_addr or "",
            request_id=_request_id(),
            arrived_at=arrived_at(),
            has_left=request.environ.get(HAS_LEFT, NOBODY.has_left),
        )
    found: Visitor = g.visitor
    return found


def has_visitor() -> bool:
    """Tells whether the request is for one of the site's pages, from a browser that has been here before."""
    return request.endpoint not in (None, *_NEED_NO_VISITOR) and "guest" in session


def player_tags() -> list[str]:
    """Returns the present player's tag, and then those that they had here as a guest."""
    tag = tag_of(visitor().token)
    return [tag, *(former for former, present in session.get("former", []) if present == tag)]


def why_signed_out() -> SignedOut | None:
    """Returns the reason if the cookie's sign-in has ended."""
    reason: SignedOut | None = g.get("signed_out")
    return reason


def keep_sign_in(id: str) -> None:
    """Puts a new sign-in in the cookie. A guest who has become its account hands on their open pages."""
    try:
        sign_in = sign_ins.find(site(), id)
    except SignedOut:
        return  # this repeats a request whose sign-in has since ended
    # After a lost reply the guest may have played again, and is then set aside like any other.
    if sign_in.former_token == visitor().token and not _is_stored(visitor().token):
        handed_on = [[tag, tag_of(sign_in.token)] for tag in player_tags()]
        session["former"] = (session.get("former", []) + handed_on)[-_MOST_FORMER:]
    # The guest's token stays until sign-out: a request that this one overtook may yet store a game under it.
    session["sign_in"] = id


def keep_guest(token: str) -> None:
    """Makes that guest the browser's player."""
    session.pop("sign_in", None)
    session["guest"] = token


def sign_out() -> None:
    """After a sign-in, the guest who was set aside is back. After a guest, there is a new one."""
    guests.sign_out(site(), visitor())
    if visitor().signed_in:
        _return_to_guest()
    else:
        keep_guest(new_token())


def _return_to_guest() -> None:
    del session["sign_in"]
    if not _is_stored(session["guest"]):
        session["guest"] = new_token()


def _is_stored(token: str) -> bool:
    return identity.identify(site(), Visitor(token)) is not None


def _load_sign_in() -> None:
    if request.endpoint in _NEED_NO_VISITOR:
        return
    if "visitor" in session:
        _upgrade_first_cookie()
    if id := session.get("sign_in"):
        try:
            g.sign_in = sign_ins.find(site(), id)
        except SignedOut as reason:
            g.signed_out = reason
    if request.method == "GET" and not wants_partial():
        _renew_cookie()


def _fill_cookie() -> None:
    """This happens before the first form is shown, so that a double click cannot make two players."""
    if "guest" not in session:
        session.update(browser=new_token(), guest=new_token())


def _renew_cookie() -> None:
    if reason := why_signed_out():
        _return_to_guest()
        flash(explain(reason))
    # Not on every page: a slow reply would put back the cookie from before a sign-in.
    if session.get("renewed") != (today := site().now() // DAY):
        session["renewed"] = today


def _upgrade_first_cookie() -> None:
    """A cookie of release 0.1 holds its player's token, and the value behind its forms' tokens."""
    token, browser = session["visitor"], session.get("csrf_token") or new_token()
    id = sign_ins.from_first_cookie(site(), token, browser, was_signed_in="_user_id" in session)
    for name in set(session) - {"language"}:
        del session[name]
    session.update(browser=browser, guest=token, former=[[browser, tag_of(token)]])
    if id:
        session.update(guest=digest("guest", token, browser), sign_in=id)


def _request_id() -> str | None:
    """All the forms of a page share one id, so what was sent is part of it."""
    if request.method != "POST" or not _REQUEST_ID.fullmatch(request.form.get("request_id", "")):
        return None
    fields = sorted(f"{name}={value}" for name, value in request.form.items(multi=True) if name != "csrf_token")
    files = [upload.filename or "" for upload in request.files.values()]
    return digest(session["browser"], request.path, *fields, *files)
