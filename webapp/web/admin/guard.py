"""Keeps everyone but the site's owners out of the console."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import request
from werkzeug import Response

from webapp.admin import owners
from webapp.errors import Forbidden, NoSuchPlayer
from webapp.web import typed_forms
from webapp.web.context import here, see_other, site
from webapp.web.typed_forms import Page, View
from webapp.web.visitors import visitor


def let_in_only_owners() -> Response | None:
    """The guard asks the database in every request, so `revoke` counts at once."""
    if "admin" not in request.blueprints or owners.is_owner(site(), visitor()):
        return None
    if request.method == "GET" and not visitor().has_account:
        return see_other("account.sign_in_page", next=here())
    raise Forbidden(
        "Only the site's owner can open this page. If that is you, follow the steps that the site printed when it "
        "started."
    )


def shown_by(page: Page) -> Callable[[View], View]:
    """Works like `typed_forms.shown_by`, but shows the form only to owners, since the guard's refusal shows it too."""

    def page_for_owners(**arguments: Any) -> str:
        with suppress(NoSuchPlayer):
            return page(**arguments) if owners.is_owner(site(), visitor()) else ""
        return ""

    return typed_forms.shown_by(page_for_owners)
