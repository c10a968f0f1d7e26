"""What Restart does to a match, which depends on the contest that it is in."""

from webapp.contests import attempts, challenges, race
from webapp.errors import Forbidden
from webapp.games.contract import AnyDeal
from webapp.matches import seeks, starting
from webapp.matches.match import Match


def can_restart(match: Match) -> bool:
    if seeks.is_seek(match):
        return False
    if not match.row.contest or attempts.is_attempt(match):
        return True
    return race.is_race(match) and race.can_restart(match)


def restart(match: Match, measured: AnyDeal | None) -> Match | None:
    """The match that it leads to, if that is another."""
    match.require_player()
    if not can_restart(match):
        raise Forbidden("This game cannot be started again. Start a new one instead.")
    if match.row.rival:
        return challenges.restart(match)
    if attempts.is_attempt(match):
        return attempts.restart(match)
    return race.restart(match) if race.is_race(match) else starting.restart(match, measured)
