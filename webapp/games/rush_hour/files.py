"""Level files: JSON, letters or CSV. The format is told from the content."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median_high, mode

from webapp.games.reading import read_documents, read_json
from webapp.games.refusals import Malformed, Refusal
from webapp.games.rush_hour import spreadsheet
from webapp.games.rush_hour.letters import read_letters
from webapp.games.rush_hour.level import MAX_SIZE, BadCar, Level, checked, read_level

Lines = list[tuple[int, str]]  # each with its number in the file
Found = Level | Refusal

_GAPS = re.compile(r"""[\s,;"]+""")
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # comes along when a level is copied from a chat
_AROUND_A_BOARD = "0123456789/"


def read_levels(text: str, main: str | None = None, size: int | None = None) -> Iterator[Found]:
    """Each level, or why it cannot be read. A fault in the file as a whole is raised."""
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    # NFKC turns the full-width letters of a Japanese input method into ordinary ones.
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = [(n, line) for n, line in numbered if _GAPS.sub("", line) and not line.lstrip(' \t"').startswith("#")]
    if not lines:
        raise Malformed("There is no level here: the text is empty.")
    if table := spreadsheet.find_table(lines):
        return iter([_attempt(partial(spreadsheet.read_table, table, main, size), table.line_of)])
    if text.lstrip().startswith(("{", "[")):
        return _from_json(text)
    return _from_letters([(n, _GAPS.sub("", line.partition("#")[0])) for n, line in lines], main)


def _attempt(read: Callable[[], Level], line_of: Callable[[str], int | None], line: int | None = None) -> Found:
    """A refusal gains the line of the car that it is about, or else `line`."""
    try:
        return read()
    except Malformed as cause:
        line = line_of(str(cause.values["car"])) or line if isinstance(cause, BadCar) else line
        return spreadsheet.on_line(line, cause) if line else cause


def _from_json(text: str) -> Iterator[Found]:
    documents = read_documents(text)
    for document in documents:
        try:
            data = read_json(document)
        except Malformed as refusal:
            yield refusal
            continue
        if data == []:
            raise Malformed("There is no level here: the text is empty.")
        alone = len(documents) == 1 and not isinstance(data, list)
        for item in data if isinstance(data, list) else [data]:
            # A record, and a line of `levels --json`, hold a level too.
            level = item.get("setup", item) if isinstance(item, dict) else item
            yield _attempt(partial(read_level, level), partial(_line_with_id, document if alone else ""))


def _line_with_id(text: str, car: str) -> int | None:
    wanted = re.compile(r'"id"\s*:\s*' + re.escape(json.dumps(car, ensure_ascii=False)))
    return next((n for n, line in enumerate(text.splitlines(), 1) if wanted.search(line)), None)


def _from_letters(lines: Lines, main: str | None) -> Iterator[Found]:
    if median_high(len(letters) for _, letters in lines) > MAX_SIZE:
        for n, letters in lines:
            yield _board([(n, letters.strip(_AROUND_A_BOARD))], main)
        return
    width = mode(len(letters) for _, letters in reversed(lines))
    if len(lines[0][1]) != width and len(lines) % width == 1:
        lines = lines[1:]  # a title
    for n, letters in lines:
        if len(letters) != width:
            cause = Malformed(
                "This row has %(found)s cells, but the others have %(width)s.", found=len(letters), width=width
            )
            raise spreadsheet.on_line(n, cause)
    if len(lines) % width:
        raise Malformed(
            "A board %(width)s cells wide needs %(width)s rows, but there are %(rows)s.", width=width, rows=len(lines)
        )
    for start in range(0, len(lines), width):
        yield _board(lines[start : start + width], main)


def _board(rows: Lines, main: str | None) -> Found:
    def line_of(car: str) -> int | None:
        return next((n for n, letters in rows if car in letters), None)

    return _attempt(lambda: checked(read_letters("".join(row for _, row in rows), main)), line_of, rows[0][0])
