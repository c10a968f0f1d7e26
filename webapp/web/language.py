"""Pages are in English, Japanese or kana: by the player's class, or the browser's choice, or else `Accept-Language`."""

from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, current_app, request, session
from flask_babel import Babel
from itsdangerous import BadSignature, URLSafeSerializer
from werkzeug.http import parse_accept_header

from webapp.games.refusals import Refusal

KANA = "ja-Hira"  # Japanese for children who read no kanji yet
LANGUAGES = {"en": "English", "ja": "日本語", KANA: "にほんご"}
FOLDER = Path(__file__).with_name("translations")

# A board asks for it a hundred times, which through Flask's `g` would be slow.
_current: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def _translations(language: str) -> Translations:
    """Reads the .po file itself, so that there is no build step and no compiled file to go stale."""
    if language == "en":
        return Translations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO((FOLDER / f"{language}.po").read_bytes())))
    translations = Translations(BytesIO(compiled.getvalue()))
    if language == KANA:
        translations.add_fallback(_translations("ja"))  # for what only adults see
    return translations


def install(app: Flask) -> None:
    app.teardown_appcontext(_forget)
    Babel(app, locale_selector=without_script)
    app.jinja_env.filters |= {"explain": explain}
    # Flask-Babel formats dates and numbers. Its messages would need compiled files, and look the locale up each time.
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *message: _translations(current()).gettext(*message),
        ngettext=lambda *message: _translations(current()).ngettext(*message),
        pgettext=lambda *message: _translations(current()).pgettext(*message),
        newstyle=True,
    )


def _forget(_error: BaseException | None) -> None:
    _current.set(None)


def current() -> str:
    if not (language := _current.get()):
        language = _in_cookie() or _best_for(request.headers.get("Accept-Language"))
        _current.set(language)
    return language


def _in_cookie() -> str | None:
    """`class_language.py` explains the first of the two."""
    language: str | None = session.get("class_language") or session.get("language")
    return language


def without_script(language: str | None = None) -> str:
    """Returns `ja` for kana too. Babel knows no kana, and a file for adults needs none."""
    return (language or current()).partition("-")[0]


def names() -> dict[str, str]:
    """Returns what the switch calls each language. A page in kana has no kanji even there."""
    return LANGUAGES | {"ja": "かんじ"} if current() == KANA else LANGUAGES


@lru_cache(maxsize=64)
def _best_for(accept_language: str | None) -> str:
    asked = (tag.partition("-")[0].lower() for tag, quality in parse_accept_header(accept_language) if quality)
    return next((language for language in asked if language in LANGUAGES), "en")


def use(language: str | None) -> None:
    """Sets the language for the rest of this request. With None, it is worked out afresh."""
    _current.set(language)


def gettext(message: str, **values: object) -> str:
    translated = _translations(current()).gettext(message)
    return translated % values if values else translated


def later(message: str) -> str:
    """Marks a message for the catalogue. It is translated when a page uses it."""
    return message


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    return _translations(current()).ngettext(singular, plural, num) % {"num": num, **values}


def pgettext(context: str, message: str) -> str:
    return str(_translations(current()).pgettext(context, message))


def explain(refusal: Refusal) -> str:
    values = {name: explain(value) if isinstance(value, Refusal) else value for name, value in refusal.values.items()}
    return gettext(refusal.message, **values)


def sealed(refusal: Refusal) -> str:
    """Signs a refusal for a form field, so that a page can say it again in the other language."""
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
