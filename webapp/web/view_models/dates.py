"""The parts of dates that Babel would write in kanji. Its short and medium dates are only digits, and need no help."""

from datetime import date

from babel.dates import format_skeleton
from flask_babel import format_date, get_locale

from webapp.web import language

_KANA_WEEKDAYS = ("げつ", "か", "すい", "もく", "きん", "ど", "にち")


def month(day: date) -> str:
    if language.current() == language.KANA:
        return f"{day.year}ねん {day.month}がつ"
    return format_skeleton("yMMMM", day, locale=get_locale())


def in_full(day: date) -> str:
    if language.current() == language.KANA:
        return f"{month(day)} {day.day}にち"
    return str(format_date(day, "long"))


def weekday(day: date) -> str:
    if language.current() == language.KANA:
        return _KANA_WEEKDAYS[day.weekday()]
    return str(format_date(day, "EEE"))
