"""The page of a player that a leaderboard names."""

from flask import Blueprint, render_template

from webapp.profiles.careers import public_profile
from webapp.web.context import site
from webapp.web.view_models.careers import career_view
from webapp.web.visitors import visitor

pages = Blueprint("players", __name__)


@pages.get("/players/<player_slug>")
def show(player_slug: str) -> str | tuple[str, int]:
    if not (profile := public_profile(site(), visitor(), player_slug)):
        return render_template("account/no_player.html"), 404
    careers = [career_view(career) for career in profile.careers]
    return render_template("account/player.html", profile=profile, careers=careers)
