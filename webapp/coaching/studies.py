"""What a tutor makes of a finished match: its remark on each move, and its own game from the same start.

A study is searched for in pieces, and stored once it is whole.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import Any, TypeVar

import msgspec

from webapp.coaching import fair_play
from webapp.coaching.hints import LONGEST_STUDY, no_such_help, require_finished, too_long_to_review
from webapp.games.contract import AnyGame, AnyStep, Step
from webapp.games.parts import Grade, Remark, Tutor
from webapp.games.records import play_through
from webapp.matches.history import encode, read_moves
from webapp.matches.match import Match
from webapp.matches.transactions import changing, reading
from webapp.players.visitor import NOBODY, Visitor
from webapp.searches.line import Urgency
from webapp.searches.processes import Piece
from webapp.site import Site
from webapp.store import models

T = TypeVar("T")

MOVES_AT_A_TIME = 25  # which take about a tenth of a second
MOST_MARKED = 5
LEAST_OWN_MOVES = 100  # in a very short game the tutor too would score nothing


def remarks(site: Site, visitor: Visitor, slug: str) -> list[Remark]:
    with reading(site, visitor, slug) as match:
        _require_open(match)
        total = match.row.ply
        if len(found := _stored(match, "remarks", list[Remark])) == total:
            return found
        moves = [move.text for move in read_moves(match.session, match.row.id, 1, total)]
        first = partial(_remarks_from, match.game, match.setup, match.history.at(0).state, moves)
    found = _search(match, first, total, Urgency.USUAL)
    with reading(site, visitor, slug) as match:
        fair_play.check_positions(match, [step.state for step in match.history.between(0, total)])
    _store(match, "remarks", found)
    return found


def own_game(site: Site, visitor: Visitor, slug: str, urgency: Urgency = Urgency.USUAL) -> list[str]:
    """Works out as many moves as the player made, or more. Those after the end of the tutor's game are empty."""
    with reading(site, visitor, slug) as match:
        _require_open(match)
        total = max(match.row.ply, LEAST_OWN_MOVES)
        if len(found := _stored(match, "own game", list[str])) == total:
            return found
        first = partial(_own_moves_from, match.game, match.setup, match.history.at(0).state)
    found = _search(match, first, total, urgency)
    with reading(site, visitor, slug) as match:
        fair_play.check_positions(match, [step.state for step in steps_of(match, found)])
    _store(match, "own game", found)
    return found


def steps_of(match: Match, moves: Sequence[str]) -> list[AnyStep]:
    return play_through(match.game, match.setup, filter(None, moves))


def marked(all_remarks: Sequence[Remark]) -> list[int]:
    """Returns the plies before the few costliest moves, in order."""
    poor = [ply for ply, remark in enumerate(all_remarks) if remark.grade is not Grade.BEST]
    return sorted(sorted(poor, key=lambda ply: -all_remarks[ply].cost)[:MOST_MARKED])


def _require_open(match: Match) -> None:
    _tutor(match.game)
    require_finished(match)
    if match.row.ply > LONGEST_STUDY:
        raise too_long_to_review(LONGEST_STUDY)


def _search(match: Match, first: Callable[[], Piece[T]], total: int, urgency: Urgency) -> list[T]:
    return match.site.searches.run_in_pieces(match.visitor, first, ceil(total / MOVES_AT_A_TIME), urgency)[:total]


def _remarks_from(game: AnyGame, setup: Any, state: Any, moves: Sequence[str]) -> Piece[Remark]:
    steps = _steps_from(game, setup, state, moves[:MOVES_AT_A_TIME])
    rest = partial(_remarks_from, game, setup, steps[-1].state, moves[MOVES_AT_A_TIME:])
    return Piece(_tutor(game).remarks_on(setup, steps), rest)


def _own_moves_from(game: AnyGame, setup: Any, state: Any) -> Piece[str]:
    moves = _tutor(game).play_on(setup, state, MOVES_AT_A_TIME)
    return Piece(moves, partial(_own_moves_from, game, setup, _steps_from(game, setup, state, moves)[-1].state))


def _steps_from(game: AnyGame, setup: Any, state: Any, moves: Sequence[str]) -> list[AnyStep]:
    steps: list[AnyStep] = [Step("", state)]
    for move in filter(None, moves):
        steps.append(game.play(setup, steps[-1].state, move, lambda _: 0))
    return steps


def _stored(match: Match, kind: str, shape: type[list[T]]) -> list[T]:
    """An earlier version may have stored only the start of a study."""
    study = match.session.get(models.Study, (match.row.id, kind))
    return msgspec.json.decode(study.findings, type=shape) if study else []


def _store(match: Match, kind: str, findings: Sequence[object]) -> None:
    with changing(match.site, NOBODY, match.row.slug) as locked:
        locked.session.merge(models.Study(game_id=locked.row.id, kind=kind, findings=encode(findings)))


def _tutor(game: AnyGame) -> Tutor[Any, Any, Any]:
    if not game.tutor:
        raise no_such_help()
    return game.tutor
