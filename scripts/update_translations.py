"""Brings `ja.po` up to date with the source. New messages come out empty, and a test fails until they are filled."""

import pkgutil
from importlib import import_module
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import webapp
from webapp.games.refusals import Refusal
from webapp.web.language import FOLDER

JAPANESE = FOLDER / "ja.po"


def _with_subclasses(kind: type[Refusal]) -> list[str]:
    return [kind.__name__, *(name for child in kind.__subclasses__() for name in _with_subclasses(child))]


def messages_in_source() -> Catalog:
    for module in pkgutil.walk_packages(webapp.__path__, "webapp."):
        import_module(module.name)
    keywords = {**DEFAULT_KEYWORDS, "_later": None, **dict.fromkeys(_with_subclasses(Refusal))}
    methods = [("cli/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2")]
    options = {"**.html": {"silent": "false", "trimmed": "true"}}
    catalog = Catalog()
    for _, _, message, _, context in extract_from_dir(Path(webapp.__file__).parent, methods, options, keywords):
        catalog.add(message, context=context)
    return catalog


def japanese() -> Catalog:
    with JAPANESE.open("rb") as file:
        return read_po(file)


def save(catalog: Catalog) -> None:
    with JAPANESE.open("wb") as file:
        write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    updated = japanese()
    updated.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    save(updated)
