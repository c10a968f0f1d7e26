"""What a match reports. Those above listen, in the same transaction, and `assembly.py` says who.

A listener may raise, which refuses the request and changes nothing.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, ParamSpec

from webapp.store.models import Player

if TYPE_CHECKING:
    from webapp.matches.match import Match

Arguments = ParamSpec("Arguments")


class Signal(Generic[Arguments]):
    """Unlike Blinker's, its arguments are type-checked and its listeners keep their order."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, None]] = []

    def connect(self, *listeners: Callable[Arguments, None]) -> None:
        self._listeners += listeners

    def send(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        assert self._listeners, "import webapp.assembly first"
        for listener in self._listeners:
            listener(*args, **kwargs)


started: "Signal[[Match]]" = Signal()
imported: "Signal[[Match]]" = Signal()  # after `started`
copied: "Signal[[Match, Match]]" = Signal()  # the copy, and its original
seated: "Signal[[Match]]" = Signal()  # the free seat has been taken
moving: "Signal[[Match]]" = Signal()  # before a move, an undo or a redo
moved: "Signal[[Match]]" = Signal()  # after one, and after `finished`
taken_back: "Signal[[Match]]" = Signal()  # by an undo or by agreement
gravity_stopped: "Signal[[Match]]" = Signal()
finished: "Signal[[Match]]" = Signal()
deleting: "Signal[[Match]]" = Signal()  # before a player deletes it
left: "Signal[[Match, Player]]" = Signal()  # a player no longer has it
showing_board: "Signal[[Match]]" = Signal()  # before the visitor sees it
giving_help: "Signal[[Match]]" = Signal()  # before a hint, a replay, a record or a copy
showing_moves: "Signal[[Match]]" = Signal()
