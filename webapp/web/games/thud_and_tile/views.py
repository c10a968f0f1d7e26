"""Thud & Tile's own pages, and what its templates hand to the browser."""

import msgspec
from flask import Blueprint, flash, render_template, request
from msgspec.structs import replace
from werkzeug import Response

from webapp.games.reading import read_switch
from webapp.games.refusals import Refusal
from webapp.games.thud_and_tile.controls import DELAYS, PRESETS, RATES, SLOTS, read_controls
from webapp.games.thud_and_tile.frames import frames_of
from webapp.games.thud_and_tile.rules import Lock
from webapp.web import limits
from webapp.web.context import go_back, site
from webapp.web.games.thud_and_tile import names, preferences
from webapp.web.language import gettext as _
from webapp.web.typed_forms import shown_by
from webapp.web.view_models import costs

NAME = "thud-and-tile"

pages = Blueprint("thud_and_tile", __name__, url_prefix=f"/{NAME}", template_folder="templates")
pages.record_once(lambda state: state.app.jinja_env.globals.update(thud_names=names))


@pages.get("/settings")
def settings(error: Refusal | None = None) -> str:
    return render_template(
        "thud-and-tile/settings.html",
        game=site().games[NAME],
        controls=preferences.load(),
        preset_cost=None if preferences.load().keys in PRESETS.values() else costs.of_replacing_keys(),
        slots=SLOTS,
        delays=DELAYS,
        rates=RATES,
        error=error,
    )


@pages.post("/settings")
@shown_by(settings)
@limits.settings
def save_settings() -> Response:
    preferences.save(read_controls(request.form))
    flash(_("Saved."))
    return go_back(".settings")


@pages.post("/sound")
@limits.settings
def switch_sound() -> tuple[str, int]:
    preferences.save(replace(preferences.load(), sound=read_switch(request.form, "sound")))
    return "", 204


@pages.app_template_filter("frames")
def _frames(lock: Lock) -> str:
    """For `screen.js`: the distinct rows, then each frame as its stage and 20 indexes into them."""
    rows: dict[str, int] = {}
    frames = [[stage, [rows.setdefault(" ".join(row), len(rows)) for row in tiles]] for stage, tiles in frames_of(lock)]
    return msgspec.json.encode({"rows": list(rows), "frames": frames}).decode()
