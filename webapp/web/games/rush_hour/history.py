"""The editor's undo and redo. Like the level they travel in its form, so they need no script and store nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer

from webapp.games.refusals import Illegal
from webapp.games.rush_hour.editor import from_query, to_query
from webapp.games.rush_hour.level import Level

LONGEST = 60  # steps, which compress to well under what an address can hold

Fields = dict[str, str]


@dataclass(frozen=True)
class History:
    past: Sequence[Fields] = ()  # the latest last
    future: Sequence[Fields] = ()  # the next one last

    @classmethod
    def read(cls, field: str) -> Self:
        """A history that is damaged, or is from another site, reads as empty. The level itself is still good."""
        try:
            return cls(*_serializer().loads(field))
        except BadData:
            return cls()

    def write(self) -> str | None:
        return _serializer().dumps([self.past, self.future]) if self.past or self.future else None

    def after_leaving(self, level: Level) -> "History":
        return History([*self.past, to_query(level)][-LONGEST:])

    def undo(self, level: Level) -> tuple[Level, "History"]:
        if not self.past:
            raise Illegal("There is nothing to undo.")
        return from_query(self.past[-1]), History(self.past[:-1], [*self.future, to_query(level)])

    def redo(self, level: Level) -> tuple[Level, "History"]:
        if not self.future:
            raise Illegal("There is nothing to redo.")
        return from_query(self.future[-1]), History([*self.past, to_query(level)], self.future[:-1])


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="editor-history")
