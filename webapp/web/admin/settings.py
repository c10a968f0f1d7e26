"""The choices that hold for the whole site. Each has a form of its own, so an old page cannot undo another."""

from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, flash, render_template, request
from werkzeug import Response

from webapp.admin import site_settings
from webapp.contests import days
from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.web import limits
from webapp.web.admin.guard import shown_by
from webapp.web.context import see_other, site
from webapp.web.language import gettext as _
from webapp.web.visitors import visitor

pages = Blueprint("settings", __name__, url_prefix="/settings")

_REGIONS = ("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")


@pages.get("")
def show(error: Refusal | None = None) -> str:
    site().choices.refresh()  # another worker may have taken the change that led here
    with site().database.read() as session:
        zone = days.time_zone(session).key
    return render_template(
        "admin/settings.html",
        zone=zone,
        zones=sorted({*_zones_of_places(), "UTC", zone}),
        fixed=site().choices.fixed,
        longest_title=site_settings.LONGEST_TITLE,
        error=error,
    )


@pages.post("/title")
@shown_by(show)
@limits.settings
def title() -> Response:
    site_settings.set_title(site(), visitor(), request.form.get("title", ""))
    return _saved()


@pages.post("/time-zone")
@limits.settings
def time_zone() -> Response:
    site_settings.set_time_zone(site(), visitor(), request.form.get("zone", ""))
    return _saved()


@pages.post("/names")
@limits.settings
def names() -> Response:
    site_settings.set_generated_names_only(site(), visitor(), read_switch(request.form, "generated_names_only"))
    return _saved()


@pages.post("/play-anyone")
@limits.settings
def play_anyone() -> Response:
    site_settings.set_play_anyone(site(), visitor(), read_switch(request.form, "play_anyone"))
    return _saved()


def _saved() -> Response:
    flash(_("The setting has been saved."))
    return see_other(".show")


@cache
def _zones_of_places() -> list[str]:
    return [name for name in available_timezones() if name.startswith(_REGIONS)]
