"""Exporting and importing records."""

from functools import partial

import msgspec
from flask import Blueprint, render_template
from werkzeug import Response

from webapp.games.records import Record
from webapp.games.refusals import Refusal
from webapp.making import dealing
from webapp.matches import archive, starting
from webapp.matches.transactions import reading
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.visitors import visitor

pages = Blueprint("records", __name__)


@pages.get("/g/<slug>/record.json")
def export(slug: str) -> Response:
    with reading(site(), visitor(), slug) as match:
        return as_file(archive.export(match), slug)


def as_file(record: Record, slug: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={record.game}-{slug}.json"}
    return Response(msgspec.json.encode(record) + b"\n", mimetype="application/json", headers=headers)


@pages.get("/import")
def import_page(error: Refusal | None = None) -> str:
    return render_template("site/import.html", error=error)


@pages.post("/import")
@shown_by(import_page)
@limits.imports
def import_record() -> Response:
    text = with_upload("record").get("record", "")
    measure = partial(dealing.measured, site(), visitor())
    return see_other("board.show", slug=starting.import_record(site(), visitor(), text, measure))
