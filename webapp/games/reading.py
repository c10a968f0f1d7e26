"""Turns outside input into typed values, or into a refusal that names the cause."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from webapp.games.refusals import Malformed, excerpt, on_line

T = TypeVar("T")

MAX_NESTING = 16

# msgspec's errors come as English text alone. These patterns restate them as refusals that a page can translate.
_BYTE = re.compile(r"\(byte (\d+)\)$")
_PLACE = re.compile(r" - at `(\$.*)`$")
_MISSING = re.compile(r"Object missing required field `(\w+)`")
_WRONG_TYPE = re.compile(r"Expected `(\w+)[^`]*`, got")
_TOO_LONG = re.compile(r"Expected `array` of length <= (\d+)")
_PAST_LIMIT = re.compile(r"Expected `int` ([<>])= (-?\d+)")


def read_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed(
            "The letters in this file cannot be read. Save it as text with the setting UTF-8, and try again."
        ) from None


def read_json(text: str, first_line: int = 1) -> Any:
    text = text.removeprefix("\ufeff")
    too_deep = Malformed("The file has too many brackets inside each other. The limit is %(limit)s.", limit=MAX_NESTING)
    try:
        data = msgspec.json.decode(text)
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _broken_json(text, error, first_line) from None
    layer = [data]
    for _ in range(MAX_NESTING + 1):
        containers = (
            each.values() if isinstance(each, dict) else each for each in layer if isinstance(each, dict | list)
        )
        layer = [item for container in containers for item in container]
    if layer:
        raise too_deep
    return data


def refuse_player_data(data: object) -> None:
    """Refuses my-data.json, which is easily taken for a file that the site can open again."""
    if isinstance(data, dict) and isinstance(data.get("games"), list) and not data.keys() & {"format", "cars", "setup"}:
        raise Malformed(
            "This file is a copy of a player's data, and cannot be opened here. Export one game, and use that file."
        )


def numbered_documents(text: str) -> list[tuple[int, str]]:
    """Splits a file into JSON documents, each with the line that it starts on. It may hold one, or one a line."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    # A broken document spread over many lines should give one error, not one for each line.
    if not lines or _is_json(text) or lines[-1][1].strip() in ("]", "}", "]}"):
        return [(1, text)]
    return lines if any(line.startswith("{") and _is_json(line) for _, line in lines) else [(1, text)]


def read_documents(text: str) -> list[str]:
    """Splits a file into JSON documents. Blank lines go before a broken one, so its error names the right line."""
    return [each if _is_json(each) else "\n" * (n - 1) + each for n, each in numbered_documents(text)]


def _is_json(text: str) -> bool:
    try:
        read_json(text)
    except Malformed:
        return False
    return True


def read_as(shape: type[T], data: object, *, strict: bool = True) -> T:
    """Unless `strict`, "6" and 6.0 stand for 6, and "true" and 1 for true."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise _wrong_shape(error) from None


def read_choice(options: Mapping[str, str], name: str, choices: Sequence[str]) -> str:
    """Returns one of `choices`. The first is the default."""
    value = options.get(name) or choices[0]
    if value not in choices:
        raise Malformed(
            "“%(value)s” cannot be chosen for %(name)s. Use one of: %(choices)s.",
            value=excerpt(value),
            name=name,
            choices=", ".join(choices),
        )
    return value


def read_switch(options: Mapping[str, str], name: str, *, default: bool = False) -> bool:
    off, on = ("off", "0", "false", "no"), ("on", "1", "true", "yes")
    return read_choice({name: options.get(name, "").lower()}, name, on + off if default else off + on) in on


def read_number(options: Mapping[str, str], name: str, least: int, most: int) -> int | None:
    """Returns None if the field was left empty."""
    if not (text := options.get(name, "").strip()):
        return None
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise Malformed(
            "%(name)s must be a whole number from %(least)s to %(most)s, not “%(value)s”.",
            name=name,
            least=least,
            most=most,
            value=excerpt(text),
        )
    return int(text)


def _broken_json(text: str, error: Exception, first_line: int) -> Malformed:
    """Names the line of a syntax error. `text` starts on `first_line` of its file."""
    if isinstance(error, msgspec.ValidationError):
        return _wrong_shape(error)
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


def _wrong_shape(error: msgspec.ValidationError) -> Malformed:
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
