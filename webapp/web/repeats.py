"""A repeated request gets what the first one got.

A repeat is always refused somewhere: by its receipt, by a revision that has moved on, by a name that is now taken.
So a refusal is the moment to look for a receipt, and no view needs to know.
"""

from flask import Flask, Response, current_app, make_response, request
from flask.typing import ResponseReturnValue

from webapp.players import receipts
from webapp.web import visitors
from webapp.web.context import go_back, site
from webapp.web.pages.board import show_outcome

# These requests end what their receipt names, or have an outcome that would suggest another page.
_LEADS_TO = {
    "duels.end": "home.index",
    "account.sign_out": "who.show",
    "account.erase": "who.show",
    "rooms.host.delete": "home.index",
    "rooms.joining.ask": "rooms.joining.waiting",
    "rooms.joining.leave": "home.index",
    "rooms.joining.use_card": "home.index",
}
_ROOMS_PAGE_FOR: dict[str | None, str] = {
    "rooms.classes": "rooms.classes.pupils_page",
    "teaching.setting": "teaching.all_assignments",
}


def install(app: Flask) -> None:
    app.after_request(_answer_a_repeat)


def _answer_a_repeat(response: Response) -> Response:
    if request.method != "POST" or not 400 <= response.status_code < 500:
        return response
    try:
        outcome = receipts.first_outcome(site(), visitors.visitor())
        return make_response(_answer(outcome)) if outcome else response
    except Exception as error:
        # Flask's error handlers have had their turn by now.
        return make_response(current_app.handle_user_exception(error))


def _answer(outcome: receipts.Outcome) -> ResponseReturnValue:
    if outcome.sign_in:
        visitors.keep_sign_in(outcome.sign_in)
    if outcome.guest:
        visitors.keep_guest(outcome.guest)
    if outcome.slug:
        return show_outcome(outcome.slug)
    if request.endpoint in _LEADS_TO:
        return go_back(_LEADS_TO[request.endpoint])
    if outcome.duel:
        return go_back("duels.show", duel_id=outcome.duel)
    if outcome.room:
        return go_back(_ROOMS_PAGE_FOR.get(request.blueprint, "rooms.show"), room_id=outcome.room)
    return go_back("account.profile") if outcome.sign_in else go_back()
