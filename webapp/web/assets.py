"""Static files, under a folder name that changes with their content, so that browsers can keep them for good.

One name for all of them lets modules import each other by relative paths with no build step.
"""

import hashlib
import mimetypes
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from flask import Flask, Response, abort
from werkzeug.http import parse_accept_header

from webapp.web.presenter import Presenter

FOLDER = Path(__file__).with_name("static")
KEPT_FOR_GOOD = ("Cache-Control", "public, max-age=31536000, immutable")
_TYPES = mimetypes.MimeTypes()  # the built-in table; Windows' registry may call JavaScript plain text


def install(app: Flask, presenters: Sequence[Presenter]) -> None:
    files = _files_in(FOLDER)
    for subject in ("duels", "rooms", "teaching"):
        files |= _files_in(FOLDER.with_name(subject) / "static", prefix=f"{subject}/")
    for presenter in presenters:
        files |= _files_in(Path(presenter.blueprint.root_path, "static"), prefix=f"{presenter.game.name}/")
    current = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:10]

    def static(version: str, name: str) -> Response:
        if name not in files:
            abort(404)
        keep = KEPT_FOR_GOOD if version == current else ("Cache-Control", "no-store")
        return Response(files[name], mimetype=_TYPES.guess_type(name)[0], headers=[keep])

    app.add_url_rule("/static/<version>/<path:name>", view_func=static)
    app.jinja_env.globals |= {"asset": f"/static/{current}/{{}}".format, "has_asset": files.__contains__}


@lru_cache(maxsize=64)
def accepts_gzip(accept_encoding: str | None) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0


def _files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
