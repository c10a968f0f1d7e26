"""Restates msgspec's errors, which come as English text alone, as refusals that a page can translate."""

import re

import msgspec

from webapp.games.refusals import Malformed, excerpt, on_line

_BYTE = re.compile(r"\(byte (\d+)\)$")
_PLACE = re.compile(r" - at `(\$.*)`$")
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_WRONG_TYPE = re.compile(r"Expected `(\w+)[^`]*`, got")
_TOO_LONG = re.compile(r"Expected `array` of length <= (\d+)")
_PAST_LIMIT = re.compile(r"Expected `int` ([<>])= (-?\d+)")


def broken_json(text: str, error: Exception, first_line: int) -> Malformed:
    """`text` starts on `first_line` of its file."""
    if isinstance(error, msgspec.ValidationError):
        return wrong_shape(error)
    if isinstance(error, UnicodeEncodeError):
        offset = error.start
    elif byte := _BYTE.search(str(error)):
        offset = len(text.encode()[: int(byte[1])].decode(errors="ignore"))
    else:
        last_line = first_line + text.rstrip().count("\n")
        return on_line(
            last_line, Malformed("The file is not valid JSON: it ends too early. Copy all of it, and try again.")
        )
    line_start = text.rfind("\n", 0, offset) + 1
    near = text[max(line_start, offset - 20) :].partition("\n")[0].strip()
    cause = Malformed(
        "The file is not valid JSON. Look for a mistake at or just before “%(text)s”.", text=excerpt(near)
    )
    return on_line(first_line + text.count("\n", 0, offset), cause)


def wrong_shape(error: msgspec.ValidationError) -> Malformed:
    cause = _cause(str(error))
    if place := _PLACE.search(str(error)):
        return Malformed(
            "Something in the file is wrong, at %(place)s: %(cause)s", place=excerpt(place[1]), cause=cause
        )
    return Malformed("Something in the file is wrong: %(cause)s", cause=cause)


def _cause(message: str) -> Malformed:
    if found := _MISSING.match(message):
        return Malformed("“%(key)s” is missing.", key=found[1])
    if found := _TOO_LONG.match(message):
        return Malformed("The list may have at most %(limit)s items.", limit=found[1])
    if found := _PAST_LIMIT.match(message):
        if found[1] == ">":
            return Malformed("The number must be at least %(limit)s.", limit=found[2])
        return Malformed("The number must be at most %(limit)s.", limit=found[2])
    by_type = {
        "int": Malformed("A whole number is needed."),
        "str": Malformed("Text in double quotes is needed."),
        "bool": Malformed("Either true or false is needed."),
        "array": Malformed("A list in [ ] is needed."),
        "object": Malformed("Something in { } is needed."),
    }
    if (found := _WRONG_TYPE.match(message)) and found[1] in by_type:
        return by_type[found[1]]
    return Malformed("What is written there is not allowed.")
