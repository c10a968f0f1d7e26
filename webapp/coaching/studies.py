"""What a tutor makes of a finished match: its remark on each move, and its own game from the same start.

Each request works out a little more and stores it. So nothing is worked out twice, no request takes long, and nothing
is left running if the visitor goes away.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import msgspec

from webapp.coaching import fair_play
from webapp.coaching.hints import LONGEST_STUDY, no_such_help, require_finished, too_long_to_review
from webapp.errors import Busy
from webapp.games.contract import AnyStep
from webapp.games.parts import Grade, Remark, Tutor
from webapp.games.records import play_through
from webapp.matches.history import encode
from webapp.matches.match import Match
from webapp.matches.transactions import changing, reading
from webapp.players.visitor import NOBODY, Visitor
from webapp.site import Site
from webapp.store import models

T = TypeVar("T")

MOVES_AT_A_TIME = 70  # which take under a second
MOST_MARKED = 5
LEAST_OWN_MOVES = 100  # in a very short game the tutor too would score nothing


@dataclass(frozen=True)
class Study(Generic[T]):
    findings: list[T]  # one for each move, so far
    total: int
    held_up: bool = False  # the searches are busy

    @property
    def finished(self) -> bool:
        return len(self.findings) == self.total


def remarks(site: Site, visitor: Visitor, slug: str) -> Study[Remark]:
    with reading(site, visitor, slug) as match:
        study = _so_far(match, "remarks", list[Remark])
        if study.finished:
            return study
        first = len(study.findings)
        steps = match.history.between(first, min(first + MOVES_AT_A_TIME, study.total))
        fair_play.check_positions(match, [step.state for step in steps])
    return _go_on(match, "remarks", study, _tutor(match).remarks_on, steps)


def own_game(site: Site, visitor: Visitor, slug: str) -> Study[str]:
    """Works out as many moves as the player made, or more. Those after the end of the tutor's game are empty."""
    with reading(site, visitor, slug) as match:
        study = replace(_so_far(match, "own game", list[str]), total=max(match.row.ply, LEAST_OWN_MOVES))
        if study.finished:
            return study
        state = steps_of(match, study.findings)[-1].state
        fair_play.check_positions(match, [state])
    count = min(MOVES_AT_A_TIME, study.total - len(study.findings))
    return _go_on(match, "own game", study, _tutor(match).play_on, state, count)


def steps_of(match: Match, moves: Sequence[str]) -> list[AnyStep]:
    return play_through(match.game, match.setup, filter(None, moves))


def marked(all_remarks: Sequence[Remark]) -> list[int]:
    """Returns the plies before the few costliest moves, in order."""
    poor = [ply for ply, remark in enumerate(all_remarks) if remark.grade is not Grade.BEST]
    return sorted(sorted(poor, key=lambda ply: -all_remarks[ply].cost)[:MOST_MARKED])


def _so_far(match: Match, kind: str, shape: type[list[T]]) -> Study[T]:
    _tutor(match)
    require_finished(match)
    if match.row.ply > LONGEST_STUDY:
        raise too_long_to_review(LONGEST_STUDY)
    return Study(msgspec.json.decode(_stored(match, kind), type=shape), match.row.ply)


def _go_on(match: Match, kind: str, study: Study[T], think: Callable[..., list[T]], *arguments: object) -> Study[T]:
    with suppress(Busy):
        findings = study.findings + match.site.searches.run(match.visitor, think, match.setup, *arguments)
        with changing(match.site, NOBODY, match.row.slug) as locked:
            found = encode(findings)
            if len(found) > len(_stored(locked, kind)):  # another visitor may have got further
                locked.session.merge(models.Study(game_id=locked.row.id, kind=kind, findings=found))
        return Study(findings, study.total)
    return replace(study, held_up=True)


def _stored(match: Match, kind: str) -> str:
    study = match.session.get(models.Study, (match.row.id, kind))
    return study.findings if study else "[]"


def _tutor(match: Match) -> Tutor[Any, Any, Any]:
    if not match.game.tutor:
        raise no_such_help()
    return match.game.tutor
