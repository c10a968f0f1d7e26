"""The app factory."""

import pkgutil
from datetime import timedelta
from importlib import import_module

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_compress import Compress
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.games.registry import GAMES
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.database import Database
from webapp.web import assets, context, errors, language, limits, pages, signing_in, templating

MAX_REQUEST = 1_000_000
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def create_app(settings: Settings | None = None, site: Site | None = None) -> Flask:
    """The site, on a database that has been migrated."""
    settings = settings or Settings.read()
    site = site or Site(Database(settings.database_url), GAMES)
    app = Flask(__name__, static_folder=None, instance_path=str(settings.instance))
    app.config.update(
        SECRET_KEY=site.database.agree_on_secret(settings.secret_key()),
        MAX_CONTENT_LENGTH=MAX_REQUEST,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST,
        SESSION_COOKIE_NAME="asobiba",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # `context` renews it on each page instead of on each move
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # a game may stay open overnight
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_STREAMS=False,
        GENERATED_NAMES_ONLY=settings.generated_names_only,
    )
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]
    app.session_interface = _Cookies()
    context.install(app, site)
    signing_in.install(app)
    language.install(app)
    CSRFProtect(app)
    Compress(app)
    assets.install(app)
    templating.install(app)
    errors.install(app)
    app.after_request(_add_headers)
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        app.register_blueprint(import_module(module.name).pages)
    if settings.rate_limits:
        limits.install(app)
    return app


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Back must ask again, or it would show a board that is no longer true.
        response.headers["Cache-Control"] = "no-store"
        response.vary.add("HX-Request")
    return response
