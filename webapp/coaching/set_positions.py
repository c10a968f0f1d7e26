"""A match from a position that its player set is never ranked, and is no way to ask a bot about one that is.

It listens to `matches.signals`.
"""

from webapp.coaching import fair_play
from webapp.games.ranking import Unranked
from webapp.matches.match import Match
from webapp.rankings.eligibility import unrank


def is_from_set_position(match: Match) -> bool:
    return match.game.is_set_position(match.options)


def on_started(match: Match) -> None:
    if is_from_set_position(match):
        unrank(match, Unranked.PRACTICE)
        fair_play.check_positions(match, [match.step.state])


def on_moved(match: Match) -> None:
    if match.under_way and match.mover.cpu and is_from_set_position(match):
        fair_play.check_positions(match, [match.step.state])
