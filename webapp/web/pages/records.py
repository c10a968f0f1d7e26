"""Exporting and importing records."""

import msgspec
from flask import Blueprint, render_template
from werkzeug import Response

from webapp.games.refusals import Refusal
from webapp.matches import archive, starting
from webapp.web.context import see_other, site, visitor
from webapp.web.errors import status_of
from webapp.web.forms import fields
from webapp.web.language import explain

pages = Blueprint("records", __name__)


@pages.get("/g/<slug>/record.json")
def export(slug: str) -> Response:
    record = archive.export(site(), visitor(), slug)
    return Response(msgspec.json.encode(record) + b"\n", mimetype="application/json")


@pages.get("/import")
def import_page() -> str:
    return render_template("site/import.html", text="", error=None)


@pages.post("/import")
def import_record() -> Response | tuple[str, int]:
    text = ""
    try:
        text = fields("record").get("record", "")
        return see_other("board.show", slug=starting.import_record(site(), visitor(), text))
    except Refusal as refusal:
        return render_template("site/import.html", text=text, error=explain(refusal)), status_of(refusal)
