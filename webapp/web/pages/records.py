"""Exporting and importing records."""

from functools import partial

import msgspec
from flask import Blueprint, render_template, request
from werkzeug import Response

from webapp.coaching import spoilers
from webapp.errors import IsSpoiler
from webapp.games.records import Record
from webapp.games.refusals import Refusal
from webapp.kinds import imported
from webapp.making import dealing
from webapp.matches import archive
from webapp.web import limits
from webapp.web.context import see_other, site
from webapp.web.typed_forms import shown_by, with_upload
from webapp.web.visitors import visitor

pages = Blueprint("records", __name__)


@pages.get("/g/<slug>/record.json")
def export(slug: str) -> Response:
    return as_file(spoilers.watch(site(), visitor(), slug, archive.export), slug)


def as_file(record: Record, slug: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={record.game}-{slug}.json"}
    return Response(msgspec.json.encode(record) + b"\n", mimetype="application/json", headers=headers)


@pages.get("/import")
def import_page(error: Refusal | None = None) -> str:
    return render_template("site/import.html", error=error, is_asking=isinstance(error, IsSpoiler))


@pages.post("/import")
@shown_by(import_page)
@limits.imports
def import_record() -> Response:
    text = with_upload("record").get("record", "")
    measure = partial(dealing.measured, site(), visitor())
    slug = imported.import_record(site(), visitor(), text, measure, ask_first=request.form.get("spoiler") == "ask")
    return see_other("board.show", slug=slug)
