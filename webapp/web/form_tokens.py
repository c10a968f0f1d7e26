"""A form acts only for the player that it was shown to, which also keeps other sites from forging one."""

import secrets
from functools import lru_cache

from flask import Flask, current_app, g, request, session
from itsdangerous import BadSignature, URLSafeTimedSerializer
from markupsafe import Markup, escape

from webapp.errors import BadRequest, SignedOut
from webapp.web.visitors import player_tags, why_signed_out

_SALT = "wtf-csrf-token"  # that of release 0.1, whose pages may still be open


def install(app: Flask) -> None:
    app.before_request(_check)
    app.jinja_env.globals |= {"hidden_fields": _hidden_fields, "post_fields": _post_fields}


# Both are remembered, since each move checks a token and its reply carries one.
@lru_cache(maxsize=4096)
def _token_for(secret_key: str, player_tag: str) -> str:
    return URLSafeTimedSerializer(secret_key, salt=_SALT).dumps(player_tag)


@lru_cache(maxsize=4096)
def _player_tag_in(secret_key: str, token: str) -> str:
    return str(URLSafeTimedSerializer(secret_key, salt=_SALT).loads(token))


def _hidden_fields(**values: object) -> Markup:
    """In Python, since a board has many and a macro for each would cost a move a twentieth of its time."""
    given = ((name, value) for name, value in values.items() if value is not None)
    return Markup(
        "".join(f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">' for name, value in given)
    )


def _post_fields(**values: object) -> Markup:
    """What every POST form carries, and then `values`. The token never expires, as a game may stay open overnight."""
    if (common := g.get("post_fields")) is None:
        token = _token_for(current_app.config["SECRET_KEY"], player_tags()[0])
        common = g.post_fields = _hidden_fields(csrf_token=token, request_id=secrets.token_urlsafe(12))
    return Markup(f"{common}{_hidden_fields(**values)}")


def _check() -> None:
    if request.method != "POST" or not request.endpoint:
        return
    try:
        shown_to = _player_tag_in(current_app.config["SECRET_KEY"], request.form.get("csrf_token", ""))
    except BadSignature:
        shown_to = None
    if not shown_to or session.new:
        raise BadRequest(
            "The site cannot tell who you are. Reload the page, and try again. If it keeps happening, ask an "
            "adult to allow cookies."
        )
    if shown_to not in player_tags():
        raise why_signed_out() or SignedOut(
            "You have been signed out, or someone else is playing here now. Nothing was changed. Reload the page."
        )
