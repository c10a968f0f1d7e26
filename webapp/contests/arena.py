"""An arena: entrants meet in timed online matches, for 2 points a win and 1 a draw."""

from collections.abc import Sequence
from random import Random

import msgspec

from webapp.contests.tally import Attempt, Tally, attempts_by_player
from webapp.games.contract import DRAW, AnyGame
from webapp.games.options import read_options
from webapp.games.refusals import Malformed
from webapp.games.seating import FRIEND, Clock, Seating
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.store.database import Session
from webapp.store.models import Contest, Player, Status

KIND = "arena"
WIN, HALF_A_WIN = 2, 1


class Options(msgspec.Struct, frozen=True):
    clock: Clock = Clock.BLITZ

    def __post_init__(self) -> None:
        if self.clock is Clock.NONE:
            raise Malformed("An arena's games need a clock. Pick one, and start again.")


def start_match(starter: Starter, contest: Contest, second: Player) -> Match:
    """The starter's player moves first. Both players must be locked."""
    game = starter.game
    seating = Seating(FRIEND, clock=read_options(Options, contest.options or {}).clock)
    deal = game.deal(game.options_type(), Random(contest.seed))
    match = starter.start(Opening(deal, seating, invited=game.sides[1], kind=KIND, contest=contest))
    match.seat(second)
    return match


def tally(session: Session, game: AnyGame, contest: Contest) -> dict[int, Tally]:
    """Returns a tally for each player who has made a move, or has won or drawn without one."""
    return {
        player_id: _tally_of(game, attempts)
        for player_id, attempts in attempts_by_player(session, contest).items()
        if any(has_moved(game, attempt) or attempt.winner == attempt.side or _is_drawn(attempt) for attempt in attempts)
    }


def has_moved(game: AnyGame, attempt: Attempt) -> bool:
    return attempt.last_ply > game.sides.index(attempt.side)


def _is_drawn(attempt: Attempt) -> bool:
    """A game that the host ended before its first move earns nothing."""
    return attempt.winner == DRAW and attempt.last_ply > 0


def _tally_of(game: AnyGame, attempts: Sequence[Attempt]) -> Tally:
    wins = sum(attempt.winner == attempt.side for attempt in attempts)
    draws = sum(map(_is_drawn, attempts))
    return Tally(
        score=WIN * wins + HALF_A_WIN * draws,
        tiebreak=-wins,
        moved_at=max(attempt.updated_at for attempt in attempts),
        playing=attempts[-1].status != Status.OVER,
        is_opponents_turn=game.sides[attempts[-1].last_ply % len(game.sides)] != attempts[-1].side,
    )
