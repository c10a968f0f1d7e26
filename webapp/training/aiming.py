"""Which puzzle suits a player, and how a try moves both ratings. It has no database, so that it can be simulated."""

from random import Random
from typing import Protocol, TypeVar

from webapp.rankings.glicko import Glicko, rated

SUCCESS_RATE = 0.7
PUZZLES_FIRST_DEVIATION = 150  # its length says a good deal, but not all
_EASIEST, _WARM_UP_STEP = 800, 200  # nobody's first puzzles are rated above this line
_GREATEST_FALL, _LOWEST_RATING = 300, 400
_BELOW_THE_PLAYER = 147  # at which the chance of success is SUCCESS_RATE


class Rated(Protocol):
    @property
    def rating(self) -> float: ...


Puzzle = TypeVar("Puzzle", bound=Rated)


def chance(player: float, puzzle: float) -> float:
    return float(1 / (1 + 10 ** ((puzzle - player) / 400)))


def target(player: Glicko, tries: int) -> float:
    """Returns the rating that the player's next puzzle should have."""
    return min(player.rating - _BELOW_THE_PLAYER, _EASIEST + _WARM_UP_STEP * tries)


def choose(aim: float, below: Puzzle | None, above: Puzzle | None, rng: Random) -> Puzzle | None:
    """Draws one of the puzzles on either side of the aim, so that the rate is met even where they lie far apart."""
    if not (below and above):
        return below or above
    easy, hard = (chance(aim + _BELOW_THE_PLAYER, each.rating) for each in (below, above))
    return below if rng.random() * (easy - hard) < SUCCESS_RATE - hard else above


def after_a_try(player: Glicko, puzzle: Glicko, *, is_success: bool) -> tuple[Glicko, Glicko]:
    """Glicko-2 overshoots on a surprise while it knows little: a newcomer's first slip would cost 1,000 points."""
    after = rated(player, [(puzzle, float(is_success))])
    rating = max(after.rating, player.rating - _GREATEST_FALL, _LOWEST_RATING)
    return after._replace(rating=rating), rated(puzzle, [(player, float(not is_success))])
