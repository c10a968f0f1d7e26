"""Thud & Tile's own pages, and what its templates hand to the browser."""

import msgspec
from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from webapp.games.thud_and_tile.frames import frames_of
from webapp.games.thud_and_tile.rules import Lock
from webapp.games.thud_and_tile.steering import TABLES

pages = Blueprint("thud_and_tile", __name__, url_prefix="/thud-and-tile")


@pages.record_once
def _share_tables(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["steering_tables"] = TABLES


@pages.app_template_filter("frames")
def _frames(lock: Lock) -> str:
    """For `screen.js`: the distinct rows, then each frame as its stage and 20 indexes into them."""
    rows: dict[str, int] = {}
    frames = [[stage, [rows.setdefault(" ".join(row), len(rows)) for row in tiles]] for stage, tiles in frames_of(lock)]
    return msgspec.json.encode({"rows": list(rows), "frames": frames}).decode()
