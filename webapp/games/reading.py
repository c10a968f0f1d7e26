"""Turns outside input into typed values, or into a refusal that names the cause."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from webapp.games.json_faults import broken_json, wrong_shape
from webapp.games.refusals import Malformed, excerpt

T = TypeVar("T")

MAX_NESTING = 16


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
        raise broken_json(text, error, first_line) from None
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
    """The JSON documents in a file that holds one, or one a line, each with the line that it starts on."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    # A broken document spread over many lines should give one error, not one for each line.
    if not lines or _is_json(text) or lines[-1][1].strip() in ("]", "}", "]}"):
        return [(1, text)]
    return lines if any(line.startswith("{") and _is_json(line) for _, line in lines) else [(1, text)]


def read_documents(text: str) -> list[str]:
    """The documents alone. A broken one keeps its place under blank lines, so that its error names the right line."""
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
        raise wrong_shape(error) from None


def read_choice(options: Mapping[str, str], name: str, choices: Sequence[str]) -> str:
    """One of `choices`; the first is the default."""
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
    """None if the field was left empty."""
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
