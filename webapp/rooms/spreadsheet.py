"""A room's results as CSV, which Excel opens rightly in Japanese."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from webapp.rooms import standings
from webapp.rooms.room import OpenRoom
from webapp.store.models import Member, Round

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
# A spreadsheet changes a cell only if all of it reads as something other than text.
_NOT_TEXT = re.compile(
    rf"""[=+\-−@'].*  # a formula, or the mark of text itself
    | true | false
    | \#(n/a | (div/0|null|num|ref|value|spill|calc)! | name\?)  # an error
    | (?=.*\d) (
        [\d\ .,:/()%$¥\\€£+-]+  # a number, a sum of money, a date or a time
        | [\d.,]+ e [+-]? \d+
        | [\d\ ./:-]+ [\ ] [ap]m? | [\d:]+ [ap]m
        | [\d\ ./-]* ({_MONTH}) [\d\ .,/:-]*
        | [mtshr] \d+ [./-] \d+ [./-] \d+  # a date by Japanese era
        | (明治|大正|昭和|平成|令和|[mtshr])? ((\d+|元) [年月日時分秒] [\ ]?){{2,}}
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Where lists are written with semicolons, Excel starts a new cell at each one, even between quotation marks.
_BEFORE_INNER_FORMULA = re.compile(r"""(?<=;)(?=[\s"]*[=+\-@＝＋－＠])""")


def results_csv(
    room: OpenRoom,
    rounds: Sequence[Round],
    headings: Sequence[str],
    name_of: Callable[[Member], str],
    team_names: Mapping[int, str],
) -> bytes:
    """Each round's column has the points that it gave, and is empty for someone who took no part."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    points, round_ids = standings.points_by_round(room), [round.id for round in rounds]
    for member in standings.by_total(room):
        row = [member.rank, as_text(name_of(member)), member.points, *map(points[member.id].get, round_ids)]
        writer.writerow([*row, team_names[member.team]] if member.team else row)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads it as Shift_JIS


def as_text(name: str) -> str:
    """Puts a ' before whatever a spreadsheet would change or run."""
    mark = "'" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name).strip()) else ""
    return mark + _BEFORE_INNER_FORMULA.sub("'", name)
