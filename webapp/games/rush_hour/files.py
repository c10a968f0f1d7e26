"""Level files: JSON, letters or CSV. The format is told from the content."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from webapp.games.reading import numbered_documents, read_json, refuse_player_data
from webapp.games.refusals import Malformed, Refusal, on_line
from webapp.games.rush_hour import exit_mark, spreadsheet
from webapp.games.rush_hour.boards import Board, find_boards
from webapp.games.rush_hour.json_levels import looks_like_json, read_json_level, without_comments
from webapp.games.rush_hour.letters import read_cells
from webapp.games.rush_hour.level import BadCar, Level, checked
from webapp.games.rush_hour.lines import GAPS, Line, read_line
from webapp.games.rush_hour.red_car import WhichRedCar, red_id, red_in_letters, with_red

Found = Level | Refusal

_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # comes along when a level is copied from a chat
_LINE_END = re.compile(r"\r\n?")


def read_levels(text: str, main: str | None = None, size: int | None = None) -> Iterator[Found]:
    """Yields each level, or why it cannot be read. A fault in the file as a whole is raised."""
    text = _FENCE.sub("", _LINE_END.sub("\n", text.removeprefix("\ufeff")))
    # NFKC turns the full-width letters of a Japanese input method into ordinary ones.
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = [(n, line) for n, line in numbered if GAPS.sub("", line)]
    uncommented = [(n, line) for n, line in lines if GAPS.sub("", line.partition("#")[0])]
    if not lines:
        raise Malformed("There is no level here, because the text is empty. Paste a level or choose a file.")
    if not uncommented:
        raise Malformed("There is no level here, because every line starts with #, which marks a comment.")
    main = main and unicodedata.normalize("NFKC", main)
    if table := spreadsheet.find_table(lines):
        return iter([_attempt(partial(spreadsheet.read_table, table, main, size), table.line_of)])
    if looks_like_json(bare := without_comments(text)):
        return _from_json(bare)
    return _from_letters([read_line(n, line) for n, line in uncommented], main)


def _attempt(read: Callable[[], Level], line_of: Callable[[str], int | None], line: int | None = None) -> Found:
    """A refusal gains the line of the car that it is about, or else `line`."""
    try:
        return read()
    except WhichRedCar as question:
        return question
    except Malformed as cause:
        if isinstance(cause, BadCar):
            line = line_of(str(cause.values["car"])) or line
        return on_line(line, cause) if line else cause


def _from_json(text: str) -> Iterator[Found]:
    documents = numbered_documents(text)
    several = len(documents) > 1
    for first_line, document in documents:
        try:
            data = read_json(document, first_line)
        except Malformed as refusal:
            yield refusal
            continue
        refuse_player_data(data)
        if data == []:
            raise Malformed("There is no level here, because the list is empty.")
        alone = not several and not isinstance(data, list)
        line_of = partial(_line_with_id, document if alone else "")
        for item in data if isinstance(data, list) else [data]:
            # A record, and a line of `levels --json`, hold a level too.
            level = item.get("setup", item) if isinstance(item, dict) else item
            yield _attempt(partial(read_json_level, level), line_of, first_line if several else None)


def _line_with_id(text: str, car: str) -> int | None:
    wanted = re.compile(r'"id"\s*:\s*' + re.escape(json.dumps(car, ensure_ascii=False)))
    return next((n for n, line in enumerate(text.splitlines(), 1) if wanted.search(line)), None)


def _from_letters(lines: list[Line], main: str | None) -> Iterator[Found]:
    for board in find_boards(lines):
        if isinstance(board, Board):
            yield _attempt(partial(_read_board, board, main), board.line_of, board.rows[0][0])
        else:
            yield board


def _read_board(board: Board, main: str | None) -> Level:
    draft = read_cells(board.letters)
    if not (mark := board.exit_mark):
        return checked(with_red(draft, red_in_letters(draft, main)))
    cars = {car.id: car for car in draft.cars}
    red = red_id(cars, main, exit_mark.RED_CAR)
    mark.check_lane(cars[red])
    return checked(replace(with_red(draft, red), exit=mark.side))
