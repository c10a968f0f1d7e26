"""The site's one cookie: what it is called, and when it may be written.

It is written only when the player changes it, or once a day to renew it, since a late reply could undo a sign-in.
"""

import hashlib
from copy import deepcopy
from functools import lru_cache

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

_FIRST_NAME = "asobiba"  # in release 0.1


class SiteCookie(SecureCookieSessionInterface):
    def __init__(self, secret_key: str) -> None:
        # Browsers share cookies among a host's ports, so each site needs a name of its own.
        self._name = f"asobiba-{hashlib.sha256(secret_key.encode()).hexdigest()[:8]}"
        self._verified = lru_cache(maxsize=4096)(self._verify)  # a browser sends the same cookie with each move

    def get_cookie_name(self, app: Flask) -> str:
        return self._name

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        found = self._read(app, request, self._name) or self._read(app, request, _FIRST_NAME)
        session = SecureCookieSession(found)
        session.new = not found
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # A form on another site arrives without the cookie. A new one in the reply would replace the real one.
        if not session.modified or (session.new and not _opens_a_page(response)):
            return
        session.permanent = True
        super().save_session(app, session, response)
        if self._read(app, request, _FIRST_NAME):
            response.delete_cookie(_FIRST_NAME)

    def _read(self, app: Flask, request: Request, name: str) -> dict[str, object]:
        try:
            return deepcopy(self._verified(app, request.cookies.get(name, "")))
        except BadSignature:
            return {}

    def _verify(self, app: Flask, cookie: str) -> dict[str, object]:
        serializer = self.get_signing_serializer(app)
        assert serializer, "the app has a secret key"
        return dict(serializer.loads(cookie))


def _opens_a_page(response: Response) -> bool:
    return request.method == "GET" and response.mimetype == "text/html" and "HX-Request" not in request.headers
