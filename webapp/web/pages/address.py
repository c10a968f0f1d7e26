"""Choosing which of the site's addresses this browser shows to others."""

from flask import Blueprint, request
from werkzeug import Response

from webapp.web import limits
from webapp.web.context import go_back
from webapp.web.view_models import sharing

pages = Blueprint("address", __name__)


@pages.post("/address")
@limits.settings
def choose() -> Response:
    sharing.prefer(request.form.get("address", ""))
    return go_back()
