"""How a new match begins: what was dealt, and who sits where."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.options import read_options
from webapp.games.ranking import Unranked
from webapp.games.reading import read_choice
from webapp.games.seating import ANYONE, FRIEND, LOCAL, Bots, First, Seating
from webapp.store.models import Contest


@dataclass(frozen=True)
class Opening:
    """The player takes every side that is neither a bot's nor invited."""

    deal: AnyDeal
    seating: Seating | None = None  # as it was asked for, to be asked for again at a restart
    bots: Bots = field(default_factory=dict)
    invited: str | None = None  # a side left free for a friend, which makes it an online match
    kind: str | None = None  # if not the one that `usual_kind` finds
    unranked: Unranked | None = None
    contest: Contest | None = None
    stage: int | None = None  # of a race
    rival: str | None = None  # the slug of a match to beat

    @property
    def is_against_anyone(self) -> bool:
        return self.seating is not None and self.seating.opponent == ANYONE


def usual_kind(game: AnyGame, opening: Opening) -> str:
    """Names the kind of a match that is started from a game's own form."""
    options = opening.deal.options
    if opening.invited:
        return "anyone" if opening.is_against_anyone else "friend"
    if game.is_set_position(options):
        return "position"
    is_lesson = game.ranking is not None and game.ranking.why_unranked(options) is Unranked.PRACTICE
    return "lesson" if is_lesson else "casual"


def from_form(game: AnyGame, fields: Mapping[str, str], rng: Random) -> Opening:
    deal = game.deal(read_options(game.options_type, fields), rng)
    alone = without_seating(game, deal)
    if alone.bots or len(game.sides) == 1:
        return alone
    seating = _read_seating(game, fields)
    if seating.opponent == LOCAL:
        return Opening(deal, seating)
    if seating.opponent == ANYONE:
        return Opening(deal, seating, invited=game.sides[1])  # until the sides are drawn, at the pairing
    first = rng.choice([First.ME, First.OPPONENT]) if seating.first is First.RANDOM else seating.first
    opponents_side = game.sides[1] if first is First.ME else game.sides[0]
    if seating.opponent == FRIEND:
        return Opening(deal, seating, invited=opponents_side)
    return Opening(deal, seating, bots={opponents_side: seating.opponent})


def without_seating(game: AnyGame, deal: AnyDeal, kind: str | None = None) -> Opening:
    return Opening(deal, bots=game.bot.own_bots(deal.options) if game.bot else {}, kind=kind)


def _read_seating(game: AnyGame, fields: Mapping[str, str]) -> Seating:
    levels = game.bot.levels if game.bot else ()
    opponent = read_choice(fields, "opponent", (LOCAL, *levels, FRIEND, ANYONE))
    asked = read_options(Seating, fields)
    if opponent == ANYONE:
        return Seating(opponent, First.RANDOM, asked.clock)  # the first move is an advantage
    return Seating(opponent, asked.first, asked.clock) if opponent == FRIEND else Seating(opponent, asked.first)
