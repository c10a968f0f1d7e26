"""Reads what a page's scripts would act on. It searches the text, since a parser would be far too slow."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_ATTRIBUTE = re.compile(r'\s([a-z-]+)="([^"]*)"')
_TRIGGER = re.compile('hx-trigger="(?:refresh|load)')


class Fetcher(NamedTuple):
    """An element that fetches something by itself."""

    source: str  # as htmx names it, such as `div#room`
    url: str
    trigger: str
    topic: str | None
    pulse: int
    onward: str | None
    onward_after: float  # seconds
    has_running_clock: bool

    def seconds_of(self, modifier: str) -> float | None:
        """Reads a time from the trigger, such as that of `every` in `refresh, every 4s`."""
        found = re.search(rf"{modifier}[ :](\d+)(ms|s)", self.trigger)
        return int(found[1]) / (1000 if found[2] == "ms" else 1) if found else None


class Board(NamedTuple):
    status: str
    revision: int
    field: tuple[str, ...]  # this and the rest are Thud & Tile's
    hand: tuple[str, ...]
    max_chain: tuple[str, ...]


def fetchers_in(text: str) -> Iterator[Fetcher]:
    starts = [text.rfind("<", 0, found.start()) for found in _TRIGGER.finditer(text)]
    for start, next_start in pairwise([*starts, len(text)]):
        tag, attributes = text[start + 1 : text.index(" ", start)], _attributes_at(text, start)
        yield Fetcher(
            source=f"{tag}#{attributes['id']}" if "id" in attributes else tag,
            url=attributes["hx-get"],
            trigger=attributes["hx-trigger"],
            topic=attributes.get("data-topic"),
            pulse=int(attributes.get("data-pulse", 0)),
            onward=attributes.get("data-onward"),
            onward_after=int(attributes.get("data-onward-after", 0)) / 1000,
            has_running_clock=text.find(" data-running", start, next_start) >= 0,
        )


def board_in(text: str) -> Board | None:
    if not (board := _attributes_of("board", text)):
        return None
    deal = _attributes_of("deal", text)
    dealt = (tuple(deal.get(f"data-{name}", "").split()) for name in ("field", "hand", "max-chain"))
    return Board(board["data-status"], int(board["data-revision"]), *dealt)


def form_token_in(text: str) -> str | None:
    found = re.search('name="csrf_token" value="([^"]+)"', text)
    return found[1] if found else None


def static_files_in(text: str) -> set[str]:
    return set(re.findall('"(/static/[^"#]+)', text))


def _attributes_of(id: str, text: str) -> dict[str, str]:
    at = text.find(f' id="{id}"')
    return _attributes_at(text, at) if at >= 0 else {}


def _attributes_at(text: str, start: int) -> dict[str, str]:
    return {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(text, start, text.index(">", start))}
