"""What a room's spreadsheets have in common."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from flask import Response, request

from webapp.games.reading import read_choice
from webapp.store.models import Room
from webapp.web import language
from webapp.web.language import gettext as _
from webapp.web.rooms import words


def headings(columns: Sequence[str]) -> list[str]:
    """Translates them only if the request names a language, which the rest of the file is then in too."""
    if "language" not in request.args:
        return list(columns)
    language.use(language.without_script(read_choice(request.args, "language", list(language.LANGUAGES))))
    return [_(column) for column in columns]


def spreadsheet(body: bytes | Iterable[bytes], room: Room, subject: str = "") -> Response:
    """Names the file after the room. Rooms with no title are told apart by the start of their id."""
    title = room.title or f"{words.title(room)} {room.slug[:4]}"
    name = re.sub(r'[\\/:*?"<>|]', "_", f"{title} {subject}".strip()) + ".csv"
    response = Response(body, mimetype="text/csv")
    named = {"filename": name} if name.isascii() else {"filename*": f"UTF-8''{quote(name)}"}
    response.headers.set("Content-Disposition", "attachment", **named)
    return response
