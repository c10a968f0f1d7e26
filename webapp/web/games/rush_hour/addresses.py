"""Addresses that carry a whole level."""

from typing import Any

from flask import url_for

from webapp.games.rush_hour.editor import to_query
from webapp.games.rush_hour.level import Level


def level_url(page: str, level: Level, **more: Any) -> str:
    """`page` is one of the editor's views, and `more` is as for `url_for`."""
    values: dict[str, Any] = {**more, **to_query(level)}
    return url_for(f"rush_hour.editor.{page}", **values)
