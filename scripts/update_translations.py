"""Brings both catalogues up to date with the source. New messages come out empty, and fail a test until filled."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import webapp
from webapp.games.refusals import Refusal
from webapp.web.language import FOLDER

JAPANESE = FOLDER / "ja.po"
KANA = FOLDER / "ja-Hira.po"

# The files under `webapp/` whose messages no pupil meets. Every other message needs kana too.
ONLY_FOR_ADULTS = (
    "settings.py",
    "admin/**",
    "web/admin/**",
    "rooms/hosting.py",
    "rooms/hosts.py",
    "rooms/roster.py",
    "rooms/teams.py",
    "web/rooms/classes.py",
    "web/rooms/controls.py",
    "web/rooms/host.py",
    "web/rooms/teams.py",
    "web/rooms/templates/rooms/cards.html",
    "web/rooms/templates/rooms/controls.html",
    "web/rooms/templates/rooms/host_link.html",
    "web/rooms/templates/rooms/pupil.html",
    "web/rooms/templates/rooms/pupils.html",
    "web/rooms/templates/rooms/roster_form.html",
    "web/rooms/templates/rooms/teams.html",
    "web/rooms/templates/rooms/teams_page.html",
    "web/teaching/following.py",
    "web/teaching/grid.py",
    "web/teaching/marks.py",
    "web/teaching/setting.py",
    "web/teaching/term.py",
    "web/teaching/templates/teaching/assignments.html",
    "web/teaching/templates/teaching/choose.html",
    "web/teaching/templates/teaching/grid.html",
    "web/teaching/templates/teaching/grid_page.html",
    "web/teaching/templates/teaching/new.html",
    "web/teaching/templates/teaching/progress_parts.html",
    "web/teaching/templates/teaching/settings.html",
    "web/teaching/templates/teaching/term.html",
)


def _with_subclasses(kind: type[Refusal]) -> list[str]:
    return [kind.__name__, *(name for child in kind.__subclasses__() for name in _with_subclasses(child))]


def messages_in_source(ignored: Sequence[str] = ()) -> Catalog:
    for module in pkgutil.walk_packages(webapp.__path__, "webapp."):
        import_module(module.name)
    keywords = {**DEFAULT_KEYWORDS, "_later": None, **dict.fromkeys(_with_subclasses(Refusal))}
    methods = [(files, "ignore") for files in ("cli/**", *ignored)] + [("**.py", "python"), ("**.html", "jinja2")]
    options = {"**.html": {"silent": "false", "trimmed": "true"}}
    catalog = Catalog()
    for _, _, message, _, context in extract_from_dir(Path(webapp.__file__).parent, methods, options, keywords):
        catalog.add(message, context=context)
    return catalog


def japanese() -> Catalog:
    return read(JAPANESE)


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def save(catalog: Catalog, path: Path = JAPANESE) -> None:
    with path.open("wb") as file:
        write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True)


def updated(path: Path) -> Catalog:
    catalog = read(path)
    source = messages_in_source(ONLY_FOR_ADULTS if path == KANA else ())
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False, update_header_comment=False)
    return catalog


if __name__ == "__main__":
    for each in (JAPANESE, KANA):
        save(updated(each), each)
