"""A place in a line of moves, as the analysis board's address holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import url_for

from webapp.games.gozigen.lines import LONGEST_LINE, read_line, up_to_a_draw


@dataclass(frozen=True)
class Place:
    line: tuple[str, ...]
    ply: int
    kept: tuple[str, ...] = ()  # the line that the player branched off from

    @classmethod
    def read(cls, fields: Mapping[str, str], ply: int | None) -> "Place":
        line = read_line(fields.get("line", ""))
        return cls(line, len(line) if ply is None else min(ply, len(line)), read_line(fields.get("kept", "")))

    @classmethod
    def within(cls, moves: tuple[str, ...], ply: int) -> "Place":
        """A game that is too long for an address loses its end."""
        line = up_to_a_draw(moves[:LONGEST_LINE])
        return cls(line, min(ply, len(line)))

    @property
    def played(self) -> tuple[str, ...]:
        return self.line[: self.ply]

    @property
    def fields(self) -> dict[str, str]:
        fields = {"line": " ".join(self.line)}
        if self.ply < len(self.line):
            fields["ply"] = str(self.ply)
        if self.kept:
            fields["kept"] = " ".join(self.kept)
        return fields

    @property
    def url(self) -> str:
        return url_for("gozigen.analysis", **self.fields)  # type: ignore[arg-type]

    def at(self, ply: int) -> "Place":
        return replace(self, ply=max(0, min(ply, len(self.line))))

    def after(self, move: str) -> "Place":
        """A move of a known line goes on along it. Any other branches off, and the line that it leaves is kept."""
        played = read_line(" ".join((*self.played, move)))
        ply = len(played)
        if self.line[:ply] == played:
            return self.at(ply)
        if self.kept[:ply] == played:
            return Place(self.kept, ply)
        return Place(played, ply, self.kept or (self.line if self.ply < len(self.line) else ()))

    def before_branch(self) -> "Place":
        pairs = enumerate(zip(self.line, self.kept, strict=False))
        shared = next((ply for ply, (one, other) in pairs if one != other), min(len(self.line), len(self.kept)))
        return Place(self.kept, shared)
