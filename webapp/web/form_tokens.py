"""A form acts only for the player that it was shown to, which also keeps other sites from forging one."""

import secrets
from functools import lru_cache

from flask import Flask, current_app, g, request, session
from itsdangerous import BadSignature, URLSafeTimedSerializer

from webapp.errors import BadRequest, SignedOut
from webapp.web.visitors import player_tags, why_signed_out

_SALT = "wtf-csrf-token"  # that of release 0.1, whose pages may still be open


def install(app: Flask) -> None:
    app.before_request(_check)
    app.jinja_env.globals["token_and_request_id"] = _token_and_request_id


# Both are remembered, since each move checks a token and its reply carries one.
@lru_cache(maxsize=4096)
def _token_for(secret_key: str, player_tag: str) -> str:
    return URLSafeTimedSerializer(secret_key, salt=_SALT).dumps(player_tag)


@lru_cache(maxsize=4096)
def _player_tag_in(secret_key: str, token: str) -> str:
    return str(URLSafeTimedSerializer(secret_key, salt=_SALT).loads(token))


def _token_and_request_id() -> tuple[str, str]:
    """All of a page's forms carry the same two. The token never expires, as a game may stay open overnight."""
    both: tuple[str, str] | None = g.get("token_and_request_id")
    if both is None:
        token = _token_for(current_app.config["SECRET_KEY"], player_tags()[0])
        both = g.token_and_request_id = token, secrets.token_urlsafe(12)
    return both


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
