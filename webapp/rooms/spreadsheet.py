"""A room's results as CSV, which Excel opens rightly in Japanese."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence

from webapp.rooms.standings import Total
from webapp.store.models import Member

# What a spreadsheet would take for a formula, a number, a date, a truth value or an error.
_NOT_TEXT = re.compile(
    r"""[=+\-@'#(.$¥\\€£%\d]
    | (true|false)$
    | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* [\ ./-]* \d+$
    | [rhs] \d+ [./-] \d+ [./-] \d+$  # a date by Japanese era""",
    re.IGNORECASE | re.VERBOSE,
)


def results_csv(totals: Sequence[Total], headings: Sequence[str], name_of: Callable[[Member], str]) -> bytes:
    """Each round's column has the points that it gave, and is empty for someone who took no part."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    for total in totals:
        by_round = [place.points if place else "" for place in total.places]
        writer.writerow([total.rank, as_text(name_of(total.member)), total.points, *by_round])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Shift_JIS


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name).lstrip()) else name
