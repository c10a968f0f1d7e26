"""Addresses that carry a whole level, or name a published one."""

from typing import Any

from flask import url_for

from webapp.games.rush_hour.editor import to_query
from webapp.games.rush_hour.level import Level


def level_url(page: str, level: Level, **more: Any) -> str:
    """`page` is one of the editor's views, and `more` is as for `url_for`."""
    values: dict[str, Any] = {**more, **to_query(level)}
    return url_for(f"rush_hour.editor.{page}", **values)


def publish_url(level: Level) -> str:
    fields: dict[str, Any] = {**to_query(level)}
    return url_for("rush_hour.made.publish_page", **fields)


def made_url(id: str) -> str:
    return url_for("rush_hour.made.show", level_id=id)
