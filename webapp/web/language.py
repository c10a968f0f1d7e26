"""Japanese and English: by the visitor's choice, else by `Accept-Language`."""

from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, current_app, g, request, session
from flask_babel import Babel, Domain, get_locale, gettext
from itsdangerous import BadSignature, URLSafeSerializer

from webapp.games.refusals import Refusal

LANGUAGES = {"en": "English", "ja": "日本語"}
FOLDER = Path(__file__).with_name("translations")


@cache
def _translations(language: str) -> Translations:
    if language == "en":
        return Translations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO((FOLDER / f"{language}.po").read_bytes())))
    return Translations(BytesIO(compiled.getvalue()))


class _PoDomain(Domain):  # type: ignore[misc]
    """Reads the .po files themselves, so that there is no build step and no compiled file to go stale."""

    def get_translations(self) -> Translations:
        return _translations(current())


class _PoBabel(Babel):  # type: ignore[misc]
    @cached_property
    def domain_instance(self) -> Domain:
        return _PoDomain()


def install(app: Flask) -> None:
    _PoBabel(app, locale_selector=_wanted)
    app.jinja_env.filters |= {"explain": explain, "sealed": sealed}
    # A board has dozens of messages, and Flask-Babel would work out the locale again for each.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *message: _translations(current()).gettext(*message),
        ngettext=lambda *message: _translations(current()).ngettext(*message),
        pgettext=lambda *message: _translations(current()).pgettext(*message),
        newstyle=True,
    )


def current() -> str:
    try:
        language: str = g.language
    except AttributeError:
        language = g.language = get_locale().language
    return language


def _wanted() -> str:
    asked = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return session.get("language") or next((language for language in asked if language in LANGUAGES), "en")


def choose(language: str) -> None:
    session["language"] = g.language = language


def explain(refusal: Refusal) -> str:
    values = {name: explain(value) if isinstance(value, Refusal) else value for name, value in refusal.values.items()}
    return str(gettext(refusal.message, **values))


def sealed(refusal: Refusal) -> str:
    """A refusal as a form field, so that a page can say it again in the other language."""
    return _seal().dumps(_packed(refusal))


def unsealed(field: str) -> Refusal | None:
    try:
        return _unpacked(*_seal().loads(field))
    except BadSignature:
        return None


def _seal() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="refusal")


def _packed(refusal: Refusal) -> list[Any]:
    values = refusal.values.items()
    return [refusal.message, {name: _packed(v) if isinstance(v, Refusal) else str(v) for name, v in values}]


def _unpacked(message: str, values: dict[str, Any]) -> Refusal:
    return Refusal(message, **{name: _unpacked(*v) if isinstance(v, list) else v for name, v in values.items()})
