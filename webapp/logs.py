"""The site's log: one line for each error or warning, with nothing in it that is private to a player."""

import logging
import re
import traceback
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from fasteners import InterProcessLock

from webapp.store.files import PRIVATE, with_ending

MOST_BYTES = 1_000_000  # in the file, and again in the one before it
PRIVATE_VALUES = "private_values"  # in a record's `extra`: texts to hide wherever an error quotes them

_HIDDEN = "[hidden]"
_MOST_CHARACTERS = 1_000  # of one message
_MOST_ERRORS = 6  # of those that led to an error, or are grouped in it
_MOST_FRAMES = 12
_ERROR_LINE = re.compile(r"\S+ (ERROR|CRITICAL) ")
_PRIVATE_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?s)(\[SQL:|\[parameters:|\nDETAIL:|\nCONTEXT:|\nLINE \d).*",  # where a database quotes statements and rows
        r"(?<=://)\S{1,300}(?=@)",  # a URL's user and password
        r"(?<=password=)('[^']*'|\S+)",
        r"(?<=\?)[^\s?=]+=\S*",  # a query string
        r"\b\d{1,3}(\.\d{1,3}){3}\b",  # an IPv4 address
        r"(?<!\w)(([\da-f]{1,4}:){7}[\da-f]{1,4}|[\da-f:]{0,37}::[\da-f:]{0,37})(?!\w)",  # an IPv6 address
    )
]


def start(instance: Path) -> None:
    """From now on, this process's warnings and errors go to standard error and to the data folder."""
    handlers = [logging.StreamHandler(), SharedFile(instance)]
    for handler in handlers:
        handler.setFormatter(OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.captureWarnings(True)


def recent_errors(instance: Path, limit: int) -> list[str]:
    """Returns every worker's errors, the newest first. Slow requests and other warnings are left out."""
    return list(islice(filter(_ERROR_LINE.match, _newest_first(instance)), limit))


class OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        private = getattr(record, PRIVATE_VALUES, ())
        time = datetime.fromtimestamp(record.created, UTC)
        parts = [f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname} {_cleaned(record.getMessage())}"]
        if record.exc_info and record.exc_info[1]:
            parts += [_described(error, private) for error in islice(_with_causes(record.exc_info[1]), _MOST_ERRORS)]
        return " | ".join(parts)


class SharedFile(logging.Handler):
    """Opens the file for each line, so that any process may move it aside. The standard rotating handler cannot."""

    def __init__(self, instance: Path) -> None:
        super().__init__()
        self._newer, self._older = _files(instance)

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # as on a full disk; standard error still has the line
            self._newer.touch(PRIVATE)
            with self._newer.open("ab", buffering=0) as file:
                file.write(f"{self.format(record)}\n".encode())  # in one write, so that lines never mix
            if self._is_full():
                self._move_aside()

    def _is_full(self) -> bool:
        return self._newer.stat().st_size >= MOST_BYTES

    def _move_aside(self) -> None:
        lock = InterProcessLock(with_ending(self._newer, ".lock"))
        if lock.acquire(blocking=False):
            try:
                if self._is_full():  # unless another process has just done it
                    self._newer.replace(self._older)
            finally:
                lock.release()


def _files(instance: Path) -> tuple[Path, Path]:
    return instance / "site.log", instance / "site.log.1"


def _newest_first(instance: Path) -> Iterator[str]:
    for path in _files(instance):
        with suppress(FileNotFoundError):
            yield from reversed(path.read_text("utf-8", errors="replace").splitlines())


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from _with_causes(member)
    elif cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        yield from _with_causes(cause)


def _described(error: BaseException, private: Collection[str]) -> str:
    """Returns an error's message, the place where it was raised, and the site's own calls that led there."""
    message = _cleaned("".join(traceback.format_exception_only(error)), private)
    places = [
        f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ][::-1]
    shown = places[:1] + [place for place in places[1:] if place.startswith("webapp.")]
    return f"{message} at {' < '.join(shown[:_MOST_FRAMES])}" if shown else message


def _cleaned(text: str, private: Collection[str] = ()) -> str:
    for value in sorted(private, key=len, reverse=True):
        text = text.replace(value, _HIDDEN).replace(repr(value)[1:-1], _HIDDEN)
    for pattern in _PRIVATE_PATTERNS:
        text = pattern.sub(_HIDDEN, text)
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[: _MOST_CHARACTERS // 2]} ... {text[-_MOST_CHARACTERS // 2 :]}"
    return " ".join("".join(character if character.isprintable() else " " for character in text).split())
