"""A duel's routes."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.duels import meetings, pairs
from webapp.duels.meetings import changing, reading
from webapp.errors import NoSuchDuel, NotFound
from webapp.games.reading import read_choice
from webapp.matches import offers, queries, transactions
from webapp.matches.kind import Action
from webapp.matches.match import Match, OfferKind
from webapp.web import errors, limits
from webapp.web.context import load_page, number, see_other, site, wants_partial
from webapp.web.duels import beside_the_board, friends, result, words
from webapp.web.duels.page import page_of
from webapp.web.pages.board import act
from webapp.web.pages.replay import viewer
from webapp.web.visitors import visitor

pages = Blueprint("duels", __name__, template_folder="templates")
pages.add_app_template_global(friends.duel_calls)
pages.add_app_template_global(friends.own_friends)

_HANDICAPS = [str(amount) for amount in sorted(range(-6, 7), key=abs)]


@pages.errorhandler(NoSuchDuel)
def _gone(error: NoSuchDuel) -> ResponseReturnValue:
    """An open page is sent on to the whole page that says so."""
    return load_page(request.path) if request.method == "GET" and wants_partial() else errors.refused(error)


@pages.get("/d/<duel_id>")
def show(duel_id: str) -> str | Response:
    with reading(site(), visitor(), duel_id) as duel:
        if not duel.game.duel:
            return see_other("board.show", slug=duel.require_side().match)
        page = page_of(duel)
        options = duel.options
    return render_template(
        "duels/duel.html" if wants_partial() else "duels/duel_page.html",
        game=duel.game,
        duel=page,
        options=options,
        margin=result.margin(page.result) if page.result else None,
        words=words,
    )


@pages.get("/d/<duel_id>/play")
def play(duel_id: str) -> Response:
    with reading(site(), visitor(), duel_id) as duel:
        slug = duel.require_side().match if duel.row.is_live else None
    return see_other("board.show", slug=slug) if slug else see_other(".show", duel_id=duel_id)


@pages.post("/d/<duel_id>/join")
@limits.offers
def join(duel_id: str) -> Response:
    with changing(site(), visitor(), duel_id) as duel:
        meetings.join(duel, request.form.get("terms"))
    return play(duel_id)


@pages.post("/d/<duel_id>/terms")
@limits.offers
def set_terms(duel_id: str) -> Response:
    with changing(site(), visitor(), duel_id) as duel:
        meetings.set_terms(duel, request.form, int(read_choice(request.form, "handicap", _HANDICAPS)))
    return see_other(".show", duel_id=duel_id)


@pages.post("/d/<duel_id>/rematch")
@limits.offers
def rematch(duel_id: str) -> Response:
    with reading(site(), visitor(), duel_id) as duel:
        online_match = None if duel.game.duel else duel.require_side().match
    if online_match:
        return see_other("board.show", slug=act(online_match, _offer_a_rematch))
    with changing(site(), visitor(), duel_id) as duel:
        meetings.ask_for_rematch(duel, request.form.get("terms"))
    return play(duel_id)


def _offer_a_rematch(match: Match) -> Match | None:
    """A game for two sides has its own offers. This returns the rematch, once there is one."""
    if not match.row.rematch:
        offers.offer(match, match.row.revision, OfferKind.REMATCH)
    if pair := pairs.of_match(match):
        pairs.tell(match.session, pair, match.now)
    row = queries.find(match.session, match.row.rematch) if match.row.rematch else None
    return Match(match.site, match.session, row, match.visitor) if row else None


@pages.post("/d/<duel_id>/decline")
@limits.offers
def drop_offer(duel_id: str) -> Response:
    with changing(site(), visitor(), duel_id) as duel:
        meetings.drop_offer(duel)
    return see_other(".show", duel_id=duel_id)


@pages.post("/d/<duel_id>/end")
@limits.offers
def end(duel_id: str) -> Response:
    with changing(site(), visitor(), duel_id) as duel:
        meetings.end(duel)
    return see_other("home.index")


@pages.get("/d/<duel_id>/replay")
def replay(duel_id: str) -> Response:
    with reading(site(), visitor(), duel_id) as duel:
        duel.require_side()
        if duel.row.is_live:  # a rematch has taken the place of the games that were being watched
            return load_page(words.url_of(duel.row)) if wants_partial() else see_other(".show", duel_id=duel_id)
        if not (games := result.games_of(duel)):
            raise NotFound
        for each in games:
            each.match.kind.check(Action.REPLAY)
        frame = result.replay_frame(duel, games, number("ply") or 0)
        spoiled = [each.match.row.slug for each in games if spoilers.spoils_unasked(each.match)]
    for slug in spoiled:
        spoilers.note(site(), visitor(), slug)
    return viewer(frame)


@pages.get("/g/<slug>/rival")
def bar(slug: str) -> str:
    with transactions.reading(site(), visitor(), slug) as match:
        match.require_player()
        if match.kind.name != meetings.KIND:
            raise NotFound
        return render_template("duels/bar.html", duel_bar=beside_the_board.latest_bar_of(match), game=match.game)
