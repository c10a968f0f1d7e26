"""How often the costly things may be asked for. Moves and pages are not limited.

A whole school may share one address, so its allowance is far larger than one visitor's.
"""

from typing import Any

from flask import Flask
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from werkzeug import Response

from webapp.web.context import visitor

# In a minute: for one visitor, for one address, and the endpoints that share the allowance.
ALLOWANCES = {
    "new games": (120, 4_000, ("games.new", "board.restart", "daily.play", "coach.retry")),
    "imports": (30, 300, ("records.import_record", "account.download")),
    "searches": (600, 6_000, ("coach.hint", "coach.solution", "coach.review", "rush_hour_editor.verdict")),
    "sign-ins": (20, 400, ("account.sign_in", "account.sign_up", "account.change_password", "account.erase")),
    "settings": (60, 2_000, ("player.rename", "player.hide", "thud_and_tile.save_settings", "board.reveal")),
}


def install(app: Flask) -> None:
    """After the blueprints. Each worker counts for itself."""
    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://")
    for name, (each, together, endpoints) in ALLOWANCES.items():
        for endpoint in endpoints:
            view: Any = app.view_functions[endpoint]
            view = limiter.shared_limit(f"{together}/minute", f"{name} by address", deduct_when=_was_let_in)(view)
            app.view_functions[endpoint] = limiter.shared_limit(f"{each}/minute", name, key_func=visitor)(view)


def _was_let_in(response: Response) -> bool:
    """One visitor who keeps knocking must not use up the allowance of everyone at their address."""
    return response.status_code != 429
