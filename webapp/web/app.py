"""The app factory."""

import gzip
import pkgutil
from collections.abc import Callable, Sequence
from datetime import timedelta
from importlib import import_module
from typing import Any

from flask import Flask, Response, request

from webapp.assembly import open_site
from webapp.queues import on_stepping_aside
from webapp.settings import Settings
from webapp.site import Site
from webapp.web import (
    assets,
    class_language,
    context,
    errors,
    form_tokens,
    language,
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
from webapp.web.asgi import is_in_move_queue
from webapp.web.cookie import SiteCookie
from webapp.web.duels.views import pages as duels_pages
from webapp.web.games.registry import PRESENTERS
from webapp.web.presenter import Presenter
from webapp.web.rooms.views import pages as rooms_pages
from webapp.web.teaching.views import pages as teaching_pages
from webapp.web.training.views import pages as training_pages

_HEADERS = {
    "Asobiba-Answer": "true",  # unlike the page of a proxy or of a Wi-Fi portal
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Vary": "Accept-Encoding",
}
# Back must ask again, or it would show a board that is no longer true.
_PAGE_HEADERS = _HEADERS | {"Cache-Control": "no-store", "Vary": "Accept-Encoding, HX-Request"}
_WORTH_COMPRESSING = 500  # bytes


class _App(origin.AnyHostFlask):
    jinja_environment = templating.Templates

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine, so Flask need not inspect each of them in every request."""
        return func

    def full_dispatch_request(self) -> Response:
        """A GET or a move reads in one transaction, from its hooks to its templates, until it writes or searches."""
        if request.method not in ("GET", "HEAD") and not is_in_move_queue(self, request.endpoint):
            return super().full_dispatch_request()
        database = context.site().database
        with database.one_read(), on_stepping_aside(database.end_shared_read):
            return super().full_dispatch_request()


def create_app(
    settings: Settings | None = None, site: Site | None = None, presenters: Sequence[Presenter] = PRESENTERS
) -> Flask:
    """Builds the site's app, on a database that has been migrated."""
    settings = settings or Settings.read()
    site = site or open_site(settings)
    site.quota.enabled = settings.rate_limits
    app = _App(__name__, static_folder=None, instance_path=str(settings.instance))
    app.config.update(
        SECRET_KEY=site.database.agree_on_secret(settings.secret_key()),
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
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
    class_language.install(app)
    app.before_request(guard.let_in_only_owners)
    form_tokens.install(app)
    app.before_request(typed_forms.show_in_new_language)

    # After a view, from the last to the first.
    app.after_request(_compress)
    app.after_request(_add_headers)
    app.after_request(_let_the_outbox_redirect)
    repeats.install(app)

    app.register_blueprint(admin_pages)
    app.register_blueprint(duels_pages)
    app.register_blueprint(rooms_pages)
    app.register_blueprint(teaching_pages)
    app.register_blueprint(training_pages)
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        app.register_blueprint(import_module(module.name).pages)
    return app


def _let_the_outbox_redirect(response: Response) -> Response:
    """A script's `fetch` would follow a 303 unseen, and load the next page for nothing."""
    if response.status_code == 303 and context.from_outbox():
        return Response(status=204, headers={"HX-Redirect": response.headers["Location"]})
    return response


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS if request.endpoint == "static" else _PAGE_HEADERS)
    return response


def _compress(response: Response) -> Response:
    if response.is_streamed or request.endpoint == "static":
        return response
    if not assets.accepts_gzip(request.headers.get("Accept-Encoding")):
        return response
    if len(body := response.get_data()) >= _WORTH_COMPRESSING:
        # Every move gets a partial. The quickest level takes under half the time, for a sixth more bytes.
        response.set_data(gzip.compress(body, 1 if context.wants_partial() else 6, mtime=0))
        response.headers.add("Content-Encoding", "gzip")
    return response
