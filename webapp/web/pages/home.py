"""The front page, the player's list of games, and pages about the site itself."""

from math import ceil

from flask import Blueprint, render_template
from werkzeug import Response

from webapp.admin import owners
from webapp.matches import archive
from webapp.players import sign_ins
from webapp.rankings import leaderboards
from webapp.web.context import here, number, see_other, site
from webapp.web.rooms.own_rooms import own_rooms
from webapp.web.view_models.cards import own_cards
from webapp.web.view_models.daily import today_in_each_game
from webapp.web.view_models.others import others
from webapp.web.visitors import visitor

pages = Blueprint("home", __name__)

PER_PAGE = 24


@pages.get("/")
def index() -> str:
    return render_template(
        "site/home.html",
        rooms=own_rooms(),
        is_owner=owners.is_owner(site(), visitor()),
        others=others(),
        unfinished=own_cards(here(), limit=6, unfinished=True, begun=True),
        challenges=today_in_each_game(),
        progress=leaderboards.progress(site(), visitor()),
    )


@pages.get("/games")
def own_games() -> str | Response:
    page = number("page") or 1
    found = own_cards(here(), limit=PER_PAGE + 1, offset=(page - 1) * PER_PAGE)
    if page > 1 and not found:  # its last card has been deleted
        last = ceil(archive.count_own_matches(site(), visitor()) / PER_PAGE) or 1
        return see_other(".own_games", page=min(last, page - 1))  # the count takes in searches that have ended
    return render_template(
        "site/games.html",
        game_cards=found[:PER_PAGE],
        page=page,
        more=len(found) > PER_PAGE,
        are_in_an_account=not found and sign_ins.missed_own_sign_in(site(), visitor()),
    )


@pages.get("/privacy")
def privacy() -> str:
    return render_template("site/privacy.html")


@pages.get("/manifest.webmanifest")
def manifest() -> tuple[str, dict[str, str]]:
    return render_template("site/manifest.json"), {"Content-Type": "application/manifest+json"}


@pages.get("/healthz")
def health() -> Response:
    site().database.check()
    failing = [f"failing: {job.name}\n" for job in site().jobs if not job.healthy]
    return Response("".join(failing) or "ok\n", 503 if failing else 200, mimetype="text/plain")
