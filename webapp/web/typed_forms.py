"""Forms that hold typed text. Whatever stops one, it is shown again with its text and the reason."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from flask import Flask, abort, current_app, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.sansio.multipart import NEED_DATA, Data, Epilogue, Field, File, MultipartDecoder

from webapp.games.reading import read_text
from webapp.games.refusals import Malformed, Refusal
from webapp.web.language import sealed, unsealed

MAX_REQUEST = 1_000_000

View = TypeVar("View", bound=Callable[..., Any])
Page = Callable[..., str]  # takes the view's arguments, and `error`

_NEVER_CARRIED = ("csrf_token", "request_id", "password", "new", "pictures", "language", "next", "problem", "typed")


class FileTooLarge(RequestEntityTooLarge):
    """A chosen file took the request over the limit."""


def install(app: Flask) -> None:
    """Call this before adding any other hook that reads the form."""
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST, MAX_FORM_MEMORY_SIZE=MAX_REQUEST)
    app.before_request(_refuse_if_too_large)
    app.jinja_env.globals["carried_fields"] = _carried_fields


def shown_by(page: Page) -> Callable[[View], View]:
    """Names the page that holds the form which a view takes. The page fills it in from `request.form`."""

    def mark(view: View) -> View:
        view.form_page = page  # type: ignore[attr-defined]
        return view

    return mark


def show_again(error: Refusal | None) -> str | None:
    """Returns the form that was posted, or None if it is not one of these or its page is refused too."""
    if page := _form_page():
        with suppress(Refusal):
            return page(**(request.view_args or {}), error=error)
    return None


def show_in_new_language() -> str | None:
    """The language switch passes a form on to its own address, to be shown and not carried out."""
    if request.endpoint == "player.choose_language" or not {"typed", "language"} <= request.form.keys():
        return None
    return show_again(unsealed(request.form.get("problem", ""))) or abort(404)


def with_upload(pasted: str) -> dict[str, str]:
    """Returns the form's fields. An uploaded file takes the place of the field `pasted`, unless the file is blank."""
    fields = request.form.to_dict()
    for upload in request.files.values():
        if upload.filename:
            text = read_text(upload.read())
            fields[pasted] = text if text.strip() else fields.get(pasted, "")
            if not fields[pasted].strip():
                raise Malformed("That file is empty. Choose another file.")
    _replace_form(fields)  # a browser cannot be made to choose the file again
    return fields


def _form_page() -> Page | None:
    return getattr(current_app.view_functions.get(request.endpoint or ""), "form_page", None)


def _carried_fields(error: Refusal | None, status: int | None) -> dict[str, object]:
    """Returns the fields that the language switch takes along from a page that answers a POST."""
    problem = {"problem": sealed(error)} if error else {}
    if not _form_page():
        return {**problem, "status": status} if status else {}
    typed = {name: " ".join(values) for name, values in request.form.lists() if name not in _NEVER_CARRIED}
    return {**problem, **typed, "typed": request.full_path.removesuffix("?")}


def _refuse_if_too_large() -> None:
    if (request.content_length or 0) > MAX_REQUEST:
        fields, ends_in_file = _read_up_to_limit()
        _replace_form(fields)
        raise FileTooLarge if ends_in_file else RequestEntityTooLarge


def _replace_form(fields: dict[str, str]) -> None:
    request.__dict__.update(form=ImmutableMultiDict(fields), files=ImmutableMultiDict())


def _read_up_to_limit() -> tuple[dict[str, str], bool]:
    """Returns the fields that came whole, and whether the limit was reached in a file."""
    decoder = MultipartDecoder(request.mimetype_params.get("boundary", "").encode(), max_parts=50)
    decoder.receive_data(request.environ["wsgi.input"].read(MAX_REQUEST))
    fields, in_file = {}, False
    with suppress(ValueError):
        for event in iter(decoder.next_event, NEED_DATA):
            if isinstance(event, Field | File):
                in_file = isinstance(event, File)
            if isinstance(event, Field) and isinstance(data := decoder.next_event(), Data) and not data.more_data:
                fields[event.name] = data.data.decode(errors="replace")
            elif isinstance(event, Epilogue):
                break
    return fields, in_file
