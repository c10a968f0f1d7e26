"""Reads a class's roster, as pasted from a spreadsheet or saved as CSV. What is unclear is refused with its line."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from webapp.games.refusals import Malformed, excerpt, on_line
from webapp.players import names

MOST_PUPILS = 200
_MOST_ROWS = 2 * MOST_PUPILS  # leaves room for titles and repeated headers
_MOST_TITLE_ROWS = 10
_MOST_CELLS = 500  # in a row; enough for a year's attendance
_LONGEST_READING = 48

# These are matched against `names.key` of a cell; headings also lose their spaces and punctuation.
_HEADINGS = {
    "number": r"(出席|しゅっせき)?(番号?|ばんごう)|#|(pupil|student|roll|seat)?(no|num|number)",
    "name": r"(児童|生徒|学生)(氏?名)?|氏名(漢字)?|姓名|お?(名前|なまえ)|(pupil|student|child|full)?s?names?"
    r"|(pupil|student)s?",
    "family": r"姓|氏|名字|苗字|みょうじ|(last|family|sur)name|last",
    "given": r"名|(first|given|fore)name|first",
    "reading": r"(氏名|名前|姓|名)?(ふりがな|フリガナ|よみ(がな|かた)?|ヨミ(ガナ)?|読み(方|仮名)?|かな|カナ)"
    r"|せい|めい|セイ|メイ|readings?|furigana|kana|pronunciation",
}
_LIST_TITLE = re.compile(r"名簿|めいぼ|一覧|年度|担任|^sep=|\b(roster|register|list)\b|^(番号|no\.?) (名前|氏名|name)")
_CLASS_TITLE = re.compile(
    r"(.*(組|学級|クラス|学校|\d ?(年生?|くみ)|\bclass)|((class|year|grade|room|form|period)( \w{1,3}|\d\w?) ?)+"
    r"|\d(-|年 ?)\w)( ?\(.*\))?"
)
_NUMBER = re.compile(r"(?:no\.? ?|[#(])?(\d+)(?:\.0*|[)番])?")
_READING = re.compile(r"[ぁ-ヿa-zà-ɏ .'’-]+")
_KANA = re.compile(r"[ぁ-ヿ ]+")
_HIRAGANA = re.compile(r"[ぁ-ゖー ]+")
# These are matched against the text as typed.
_NUMBER_AND_NAME = re.compile(r"[(（]?(\d+)(?:[.．)）:：] ?|番? )(.+)")
_QUOTED = r'"[^"]*"'


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    number: int | None
    reading: str


@dataclass(frozen=True)
class Roster:
    entries: Sequence[Entry]
    skipped: Sequence[str]


@dataclass(frozen=True)
class _Row:
    line: int
    cells: dict[int, str]  # by column, without the empty ones

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    def text(self, columns: Sequence[int]) -> str:
        return " ".join(self.cells[column] for column in columns if column in self.cells)


@dataclass(frozen=True)
class _Columns:
    number: Sequence[int]
    name: Sequence[int]
    reading: Sequence[int]
    known: set[int]
    guessed: bool = False


def read_number(typed: str) -> int | None:
    if not (digits := typed.strip()):
        return None
    if not digits.isdecimal() or len(digits) > 8:
        raise Malformed("“%(value)s” is not a pupil's number. Use 1 to 8 digits.", value=excerpt(digits))
    return int(digits)


def read_reading(typed: str) -> str:
    reading = " ".join(typed.split())
    try:
        return reading and names.checked(reading, _LONGEST_READING)
    except Malformed:
        raise Malformed(
            "A reading may have at most %(limit)s characters, and no hidden ones. Type it again.",
            limit=_LONGEST_READING,
        ) from None


def read_roster(text: str) -> Roster:
    rows = list(islice(_rows(text), _MOST_ROWS))
    if header := _header(rows):
        start = rows.index(header) + 1
        columns = _named_columns(header)
    else:
        start = _count_titles(rows)
        columns = _guessed_columns(rows[start:])
    skipped = rows[:start]
    entries: list[Entry] = []
    for row in rows[start:]:
        # A list of several printed pages repeats its top.
        if header and any(row.cells == above.cells for above in (rows[0], header)):
            skipped.append(row)
        else:
            try:
                entries.append(_entry(row, columns, entries))
            except Malformed as cause:
                raise on_line(row.line, cause) from None
        if len(entries) > MOST_PUPILS or len(entries) + len(skipped) == _MOST_ROWS:
            raise Malformed(
                "Line %(line)s: A roster may have at most %(limit)s pupils. Divide it into smaller classes.",
                line=row.line,
                limit=MOST_PUPILS,
            )
    if not entries:
        raise Malformed("No names were found. Put each pupil's name on a line of its own.")
    return Roster(entries, [" ".join(map(excerpt, row.text([*row.cells]).split())) for row in skipped])


def _rows(text: str) -> Iterator[_Row]:
    text = "\n".join(line.rstrip() for line in text.replace("\ufeff", "").splitlines())
    with_commas = re.sub(f"({_QUOTED})|[，、]", lambda found: found[1] or ",", text)
    unquoted = [line.strip() for line in re.sub(_QUOTED, "x", with_commas).split("\n") if line]
    # The comma loses a tie, since it may be part of a name. Tabs that only indent are not counted.
    separator = max("\t;,", key=lambda each: sum(each in line for line in unquoted))
    lines = (with_commas if separator == "," else text).splitlines(keepends=True)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            filled = [(column, cell.strip()) for column, cell in enumerate(cells) if cell.strip()]
            if len(filled) > _MOST_CELLS:
                raise csv.Error
            if filled:
                # A line break stays and is refused in a name, since it may part two pupils.
                yield _Row(line, {column: re.sub(r"[^\S\n]+", " ", cell) for column, cell in filled})
            line = reader.line_num + 1
    except csv.Error:
        raise Malformed(
            "Line %(line)s has a stray quotation mark, or is far too long. Remove the mark, or shorten the line.",
            line=line,
        ) from None


def _digits(cell: str) -> str | None:
    found = _NUMBER.fullmatch(names.key(cell))
    return found[1] if found else None


def _heading(cell: str) -> str | None:
    word = re.sub(r"[^\w#]|_", "", names.key(cell))
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, word)), None)


def _header(rows: Sequence[_Row]) -> _Row | None:
    for row in rows[: _MOST_TITLE_ROWS + 1]:
        if _digits(row.first) and len(row.cells) > 1 and not _is_title(row):
            break  # the pupils have begun, and must not be taken for a title
        if any(_heading(cell) in ("name", "family", "given") for cell in row.cells.values()):
            return row
    return None


def _named_columns(header: _Row) -> _Columns:
    kinds = {column: _heading(cell) for column, cell in header.cells.items()}
    number, name, family, given, reading = ([n for n in kinds if kinds[n] == kind] for kind in _HEADINGS)
    number = [n for n in number if "出席" in header.cells[n]] or number  # a "No." beside it only counts the rows
    if any(len(each) > 1 for each in (number, name, family, given)):
        raise Malformed(
            "Line %(line)s has more than one column of names or of numbers. Keep one of each, with one pupil a line.",
            line=header.line,
        )
    if family:
        given = given or name  # as in 名字 and 名前
        name = given + family if header.text(family).isascii() else family + given
    if not number and min(kinds) > 0:
        number = [min(kinds) - 1]  # the corner above the numbers is often left empty
    return _Columns(number, name or given, reading, {*kinds, *number})


def _is_title(row: _Row) -> bool:
    cells = [names.key(cell[:100]) for cell in row.cells.values()]
    return any(map(_LIST_TITLE.search, cells)) or all(map(_CLASS_TITLE.fullmatch, cells))


def _count_titles(rows: Sequence[_Row]) -> int:
    def is_lone_text(row: _Row) -> bool:
        return len(row.cells) == 1 and not _digits(row.first) and not _NUMBER_AND_NAME.fullmatch(row.first)

    titles = len(list(takewhile(_is_title, rows[:_MOST_TITLE_ROWS])))
    lone = list(takewhile(is_lone_text, rows[titles:_MOST_TITLE_ROWS]))
    below = rows[titles + len(lone) :]
    if below and (digits := _digits(below[0].first)) and all(min(row.cells) <= min(below[0].cells) for row in lone):
        # One text above number 2 is more likely a pupil whose number was forgotten.
        first = int(digits[-8:])
        if first == 1 or (first != len(lone) + 1 and len(lone) < len(below)):
            return titles + len(lone)
    return titles


def _guessed_columns(rows: Sequence[_Row]) -> _Columns:
    used = sorted({column for row in rows for column in row.cells})
    number = used[:1] if any(_digits(row.text(used[:1])) and len(row.cells) > 1 for row in rows) else []
    texts = used[len(number) :][:2]
    return _Columns(number, texts[:1], texts[1:], {*number, *texts}, guessed=True)


def _entry(row: _Row, columns: _Columns, earlier: Sequence[Entry]) -> Entry:
    typed, name, reading = row.text(columns.number), row.text(columns.name), row.text(columns.reading)
    if not (typed and name) and (both := _NUMBER_AND_NAME.fullmatch(typed or name)):
        typed, name = both.groups()
    if row.cells.keys() - columns.known or (columns.guessed and name and reading and not _reads_as(name, reading)):
        raise Malformed(
            "It is unclear what “%(value)s” holds. Put each pupil on a line of their own, with no comma in the name, "
            "or give every column a heading in the first row, such as Number, Name, Reading.",
            value=excerpt(", ".join(row.cells.values())),
        )
    number = read_number(_digits(typed) or typed)
    if not name or _digits(name):
        raise Malformed("The name is missing. Add it, or delete the line.")
    if number is not None and (twin := next((each for each in earlier if each.number == number), None)):
        raise Malformed(
            "The number %(number)s is also on line %(other)s. Give each pupil a different number.",
            number=number,
            other=twin.line,
        )
    return Entry(row.line, names.checked(name), number, read_reading(reading))


def _reads_as(name: str, other: str) -> bool:
    """Tells whether a column with no heading can be a reading, and not the rest of the name or another pupil."""
    if (name[0].isupper() and other[0].isupper()) or (name[0].islower() and other[0].islower()):
        return False
    name, other = names.key(name), names.key(other)
    is_code = name.isascii() and any(map(str.isdigit, name))
    if is_code or _CLASS_TITLE.fullmatch(name[:100]) or not _READING.fullmatch(other):
        return False
    if _HIRAGANA.fullmatch(name) or _KANA.fullmatch(name + other):
        return names.in_hiragana(name).replace(" ", "") == names.in_hiragana(other).replace(" ", "")
    return True
