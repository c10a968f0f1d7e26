"""Reading a posted form."""

from flask import request

from webapp.games.reading import read_text


def fields(pasted: str) -> dict[str, str]:
    """The form's fields. An uploaded file takes the place of the field that its content can be pasted into."""
    found = request.form.to_dict()
    for upload in request.files.values():
        if upload.filename:
            found[pasted] = read_text(upload.read())
    return found
