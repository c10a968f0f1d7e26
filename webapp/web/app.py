"""The app factory."""

import pkgutil
from collections.abc import Sequence
from datetime import timedelta
from importlib import import_module

from flask import Flask, Response, request
from flask_compress import Compress

from webapp.assembly import open_site
from webapp.settings import Settings
from webapp.site import Site
from webapp.web import (
    assets,
    context,
    errors,
    form_tokens,
    language,
    limits,
    origin,
    pages,
    presenter,
    repeats,
    templating,
    typed_forms,
    visitors,
)
from webapp.web.admin import guard
from webapp.web.admin.views import pages as admin_pages
from webapp.web.cookie import SiteCookie
from webapp.web.games.registry import PRESENTERS
from webapp.web.presenter import Presenter
from webapp.web.rooms.views import pages as rooms_pages

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def create_app(
    settings: Settings | None = None, site: Site | None = None, presenters: Sequence[Presenter] = PRESENTERS
) -> Flask:
    """The site, on a database that has been migrated."""
    settings = settings or Settings.read()
    site = site or open_site(settings)
    app = origin.AnyHostFlask(__name__, static_folder=None, instance_path=str(settings.instance))
    app.jinja_environment = templating.Templates
    app.config.update(
        SECRET_KEY=site.database.agree_on_secret(settings.secret_key()),
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_STREAMS=False,
    )
    if settings.proxies:
        app.wsgi_app = origin.BehindProxies(app.wsgi_app, settings)  # type: ignore[method-assign]
    app.session_interface = SiteCookie(app.config["SECRET_KEY"])
    context.install(app, site, settings)
    language.install(app)
    presenter.install(app, presenters)
    assets.install(app, presenters)
    templating.install(app)
    errors.install(app)

    # Before a view, in this order.
    typed_forms.install(app)
    visitors.install(app)
    app.before_request(guard.let_in_only_owners)
    form_tokens.install(app)
    app.before_request(typed_forms.show_in_new_language)
    limits.install(app, enabled=settings.rate_limits)

    # After a view, from the last to the first.
    Compress(app)
    app.after_request(_add_headers)
    app.after_request(_let_the_outbox_redirect)
    repeats.install(app)

    app.register_blueprint(admin_pages)
    app.register_blueprint(rooms_pages)
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        app.register_blueprint(import_module(module.name).pages)
    return app


def _let_the_outbox_redirect(response: Response) -> Response:
    """A script's `fetch` would follow a 303 unseen, and load the next page for nothing."""
    if response.status_code == 303 and context.from_outbox():
        return Response(status=204, headers={"HX-Redirect": response.headers["Location"]})
    return response


def _add_headers(response: Response) -> Response:
    response.headers["Asobiba-Answer"] = "true"  # unlike the page of a proxy or of a Wi-Fi portal
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Back must ask again, or it would show a board that is no longer true.
        response.headers["Cache-Control"] = "no-store"
        response.vary.add("HX-Request")
    return response
