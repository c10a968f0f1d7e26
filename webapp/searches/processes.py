"""The processes that search. Searches and outcomes travel as bytes, which only their two ends unpack."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Generic, TypeVar

from webapp.games.refusals import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Piece(Generic[T]):
    """A long search returns a piece at a time, so that a more urgent one can go in between."""

    findings: list[T]
    rest: "Callable[[], Piece[T]]"


def pack(search: Callable[[], object]) -> bytes:
    """Equal searches give equal bytes."""
    packed = BytesIO()
    pickler = pickle.Pickler(packed)
    pickler.fast = True  # or the bytes would depend on which equal values are one object
    pickler.dump(search)
    return packed.getvalue()


class SearchProcess:
    """Starts at its first use, and again after it has died."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None
        self._id = 0
        self._is_closed = False

    def run(self, search: bytes) -> tuple[bytes, bytes | None]:
        """Returns the outcome, and the rest of a search that comes in pieces. Raises BrokenExecutor."""
        try:
            with self._lock:
                if self._is_closed:
                    raise BrokenExecutor
                if not self._executor:
                    self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
                    self._id = self._executor.submit(os.getpid).result()
                future = self._executor.submit(_search, search)
            return future.result()
        except BrokenExecutor:
            with self._lock:
                self._executor, self._id = None, 0  # a broken executor clears up after itself
            raise

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._id:
                with suppress(OSError):  # it has died already
                    os.kill(self._id, signal.SIGTERM)
            if self._executor:
                self._executor.shutdown()
            self._executor, self._id = None, 0


def _search(search: bytes) -> tuple[bytes, bytes | None]:
    try:
        found = pickle.loads(search)()
    except MemoryError:
        raise  # the next try may succeed, so this is no outcome to remember
    except Exception as error:
        if not isinstance(error, Refusal):
            error.add_note(traceback.format_exc())
        found = error
    if isinstance(found, Piece):
        return pickle.dumps(found.findings), pack(found.rest)
    return pickle.dumps(found), None


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides when to stop
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
