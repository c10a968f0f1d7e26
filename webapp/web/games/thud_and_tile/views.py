"""Thud & Tile's own pages."""

from flask import Blueprint, flash, render_template, request
from msgspec.structs import replace
from werkzeug import Response

from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.games.thud_and_tile.game import ThudAndTile
from webapp.games.thud_and_tile.lessons import IN_A_SET, LESSONS
from webapp.games.thud_and_tile.preferences import LIMITS, OPTIONAL, PRESETS, SLOTS, read_preferences
from webapp.games.thud_and_tile.steering import TABLES
from webapp.rankings.leaderboards import progress
from webapp.web import limits
from webapp.web.context import go_back, site
from webapp.web.games.thud_and_tile import lessons, names, preferences
from webapp.web.games.thud_and_tile.terminal import bottom_blocks, terminal_of
from webapp.web.language import gettext as _
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import costs
from webapp.web.visitors import visitor

pages = Blueprint("thud_and_tile", __name__, url_prefix=f"/{ThudAndTile.name}", template_folder="templates")
pages.add_app_template_filter(terminal_of, "as_terminal")
pages.add_app_template_filter(bottom_blocks)


@pages.get("/lessons")
def list_lessons() -> str:
    passed = lessons.passed(progress(site(), visitor())[ThudAndTile.name])
    return render_template(
        "thud-and-tile/lessons.html",
        game=site().games[ThudAndTile.name],
        lessons=LESSONS,
        in_a_set=IN_A_SET,
        words=lessons,
        passed=passed,
        following=next((number for number in LESSONS if number not in passed), None),
    )


@pages.get("/settings")
def settings(error: Refusal | None = None) -> str:
    saved = preferences.load()
    return render_template(
        "thud-and-tile/settings.html",
        game=site().games[ThudAndTile.name],
        saved=saved,
        names=names,
        limits=LIMITS,
        slots=SLOTS,
        optional_actions=OPTIONAL,
        preset_cost=None if saved.keys in PRESETS.values() else costs.of_replacing_keys(),
        steering_tables=TABLES,
        error=error,
    )


@pages.post("/settings")
@shown_by(settings)
@limits.settings
def save_settings() -> Response:
    chosen = read_preferences(request.form)
    preferences.save(chosen)
    bare = ", ".join(names.actions()[action] for action, keys in chosen.keys.items() if not keys)
    flash(_("Saved. These have no key: %(actions)s.", actions=bare) if bare else _("Saved."))
    return go_back(".settings")


@pages.post("/sound")
@limits.settings
def switch_sound() -> tuple[str, int]:
    preferences.save(replace(preferences.load(), sound=read_switch(request.form, "sound")))
    return "", 204
