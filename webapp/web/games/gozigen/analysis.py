"""The analysis board: a place in a line of moves, and what best play makes of the position there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask import url_for

from webapp.errors import InPlay
from webapp.games.contract import Viewpoint
from webapp.games.gozigen import cpu, table
from webapp.games.gozigen.best_play import best_of
from webapp.games.gozigen.coach import scores_given
from webapp.games.gozigen.game import event_of
from webapp.games.gozigen.lines import LONGEST_LINE, next_position, read_line, up_to_a_draw
from webapp.games.gozigen.reasons import Reason, Why, merits
from webapp.games.gozigen.rules import CELLS, SIDES, Move, Position, parse_move
from webapp.games.gozigen.view import View, view_of
from webapp.games.seating import First
from webapp.web.games.gozigen import explanations, names
from webapp.web.games.gozigen.arena import Arena, MoveResult, arena_of
from webapp.web.language import gettext as _
from webapp.web.view_models.sharing import shared_link


@dataclass(frozen=True)
class Place:
    """A place is one ply of a line of moves, as the board's address holds it."""

    line: tuple[str, ...]
    ply: int
    kept: tuple[str, ...] = ()  # the line that the player branched off from

    @classmethod
    def read(cls, fields: Mapping[str, str], ply: int | None) -> "Place":
        line = read_line(fields.get("line", ""))
        return cls(line, len(line) if ply is None else min(ply, len(line)), read_line(fields.get("kept", "")))

    @classmethod
    def within(cls, moves: tuple[str, ...], ply: int) -> "Place":
        """A game loses its end if it is too long for an address, or goes on after its line's draw."""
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


class Stop(NamedTuple):
    """A stop is a link to the start of the line, or to one of its moves."""

    ply: int
    side: str
    name: str
    url: str
    key: str | None  # that leads there


class PlayOn(NamedTuple):
    """This form starts a game in which the player takes the side that is to move."""

    question: str
    fields: dict[str, str]
    levels: dict[str, str]


@dataclass(frozen=True)
class Analysis:
    place: Place
    stops: Sequence[Stop]
    over: bool
    arena: Arena
    standing: str | None
    advice: str | None
    refusal: InPlay | None
    play_on: PlayOn | None
    link: str


def analysis_of(place: Place, positions: Sequence[Position], draft: str, refusal: InPlay | None) -> Analysis:
    """With a `refusal`, which says that a match of the viewer's stands at this position, nothing is given away."""
    position = positions[-1]
    over = position.winner is not None or position.drawn
    view = view_of(position, Viewpoint(revealed=True, playing=not over, draft=draft))
    repeated = [each for each, count in Counter(positions).items() if count > 1]
    scores = {} if over or refusal else scores_given(position, repeated)
    drawing = [move for move in scores if next_position(positions, move).drawn]
    best = best_of(position, scores) if scores else None
    value = scores[best] if best else None
    last = event_of(positions[-2], parse_move(place.played[-1])) if place.ply else None
    return Analysis(
        place=place,
        stops=[_stop(place, ply) for ply in range(len(place.line) + 1)],
        over=over,
        arena=arena_of(view, last, place.ply, playable=True, results=_results_by_cell(scores, value, view.selected)),
        standing=_standing(view, value),
        advice=_advice(position, best, repeats=best in drawing) if best else None,
        refusal=refusal,
        play_on=_play_on(place, view) if scores else None,
        link=shared_link(place.url).url,
    )


def _stop(place: Place, ply: int) -> Stop:
    url = place.at(ply).url
    if not ply:
        return Stop(ply, "", _("Beginning"), url, "Home")
    name = f"{ply}. {names.move(place.line[ply - 1])}"
    return Stop(ply, SIDES[(ply - 1) % 2], name, url, "End" if ply == len(place.line) else None)


def _standing(view: View, value: int | None) -> str | None:
    if view.winner:
        return names.victory(view.winner)
    if view.over:
        return _("The same position came up three times.")
    return None if value is None else names.standing_for(view.mover, value)


def _advice(position: Position, best: Move, *, repeats: bool) -> str:
    reasons = (Reason(SIDES[position.mover], Why.REPEATS),) if repeats else merits(position, best)
    return explanations.suggestion(str(best), reasons)


def _play_on(place: Place, view: View) -> PlayOn:
    first = First.ME if view.mover == SIDES[0] else First.OPPONENT
    return PlayOn(
        _("You go on as %(player)s. Which CPU will you play? The game is not ranked.", player=names.player(view.mover)),
        fields={"line": " ".join(place.played), "first": first, "show_covered": "on"},
        levels={level: names.level(level) for level in cpu.LEVELS},
    )


def _results_by_cell(scores: Mapping[Move, int], best: int | None, picked: str) -> dict[int, tuple[MoveResult, ...]]:
    def results_on(cell: int) -> tuple[MoveResult, ...]:
        here = [(move, score) for move, score in scores.items() if move.target == cell]
        here.sort(key=lambda each: table.merit(each[1]), reverse=True)
        return tuple(
            MoveResult(move, score, score == best, bool(picked) and picked != str(move.source)) for move, score in here
        )

    return {cell: results_on(cell) for cell in CELLS}
