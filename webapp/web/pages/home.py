"""The front page, the player's list of games, and pages about the site itself."""

from flask import Blueprint, render_template

from webapp.contests import daily as challenges
from webapp.matches import archive
from webapp.rankings import leaderboards
from webapp.web.context import number, site
from webapp.web.visitors import visitor

pages = Blueprint("home", __name__)

PER_PAGE = 24


@pages.get("/")
def index() -> str:
    return render_template(
        "site/home.html",
        unfinished=archive.own_games(site(), visitor().token, 6, unfinished=True),
        challenges=[challenges.standing(site(), visitor().token, game) for game in site().games.values() if game.daily],
        bests={name: leaderboards.personal_bests(site(), visitor().token, name) for name in site().games},
    )


@pages.get("/games")
def own_games() -> str:
    page = number("page") or 1
    found = archive.own_games(site(), visitor().token, PER_PAGE + 1, (page - 1) * PER_PAGE)
    return render_template("site/games.html", summaries=found[:PER_PAGE], page=page, more=len(found) > PER_PAGE)


@pages.get("/privacy")
def privacy() -> str:
    return render_template("site/privacy.html")


@pages.get("/manifest.webmanifest")
def manifest() -> tuple[str, dict[str, str]]:
    return render_template("site/manifest.json"), {"Content-Type": "application/manifest+json"}


@pages.get("/healthz")
def health() -> tuple[str, dict[str, str]]:
    site().database.check()
    return "ok\n", {"Content-Type": "text/plain"}
