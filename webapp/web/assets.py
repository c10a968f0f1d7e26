"""Static files, under a folder name that changes with their content, so that browsers can keep them for good.

One name for all of them lets modules import each other by relative paths with no build step. Our scripts and
style sheets are sent without their comments and spacing, and a sheet is sent with the sheets that it imports inside it.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import brotli
from flask import Flask, Response, abort, request
from rjsmin import jsmin
from werkzeug.http import parse_accept_header

from webapp.web.presenter import Presenter

FOLDER = Path(__file__).with_name("static")
KEPT_FOR_GOOD = ("Cache-Control", "public, max-age=31536000, immutable")
_TYPES = mimetypes.MimeTypes()  # the built-in table; Windows' registry may call JavaScript plain text
_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def install(app: Flask, presenters: Sequence[Presenter]) -> None:
    files = _files_in(FOLDER)
    for subject in ("duels", "rooms", "teaching", "training"):
        files |= _files_in(FOLDER.with_name(subject) / "static", prefix=f"{subject}/")
    for presenter in presenters:
        files |= _files_in(Path(presenter.blueprint.root_path, "static"), prefix=f"{presenter.game.name}/")
    current = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:10]

    def static(version: str, name: str) -> Response:
        if name not in files:
            abort(404)
        keep = KEPT_FOR_GOOD if version == current else ("Cache-Control", "no-store")
        response = Response(files[name], mimetype=_TYPES.guess_type(name)[0], headers=[keep])
        encoding = best_encoding(request.headers.get("Accept-Encoding"))
        if encoding and not name.endswith(".png"):
            response.set_data(_compressed(files[name], encoding))
            response.content_encoding = encoding
        return response

    app.add_url_rule("/static/<version>/<path:name>", view_func=static)
    app.jinja_env.globals |= {"asset": f"/static/{current}/{{}}".format, "has_asset": files.__contains__}


@lru_cache(maxsize=64)
def accepts_gzip(accept_encoding: str | None) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0


@lru_cache(maxsize=64)
def best_encoding(accept_encoding: str | None) -> str | None:
    """Browsers ask for Brotli only over HTTPS and on localhost."""
    return parse_accept_header(accept_encoding).best_match(("br", "gzip"))


@cache
def _compressed(content: bytes, encoding: str) -> bytes:
    """Both do their slowest and best, so a file is compressed only once, when it is first asked for."""
    return bytes(brotli.compress(content)) if encoding == "br" else gzip.compress(content, mtime=0)


def _files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {prefix + path.relative_to(folder).as_posix(): as_sent(path) for path in paths}


def as_sent(path: Path) -> bytes:
    if path.suffix == ".css":
        return _without_spacing(with_imports(path)).encode()
    if path.suffix == ".js" and not path.name.endswith(".min.js"):
        return bytes(jsmin(path.read_bytes()))
    return path.read_bytes()


def with_imports(sheet: Path) -> str:
    """Returns the sheet with each import replaced by its text. One response compresses far better than several."""
    return _IMPORT.sub(lambda found: with_imports(sheet.parent / found[1]), sheet.read_text(encoding="utf-8"))


def _without_spacing(css: str) -> str:
    """Takes out only what cannot matter in a selector. `rcssmin` joins `.a :is(b)` inside a `@container`."""
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    css = re.sub(r"\s*([{};])\s*", r"\1", css)
    return re.sub(r"([:,])\s+", r"\1", css).replace(";}", "}")
