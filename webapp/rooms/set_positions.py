"""Keeps an arena's players from setting its positions up against a bot. It listens to `matches.signals`."""

from webapp.coaching.set_positions import is_from_set_position
from webapp.contests import arena
from webapp.errors import Forbidden
from webapp.matches.match import Match
from webapp.store import rooms


def on_started(match: Match) -> None:
    if not is_from_set_position(match):
        return
    for contest in rooms.live_contests_of(match.session, match.visitor.token):
        if contest.kind == arena.KIND and contest.game_name == match.game.name:
            raise Forbidden("That opens when the round ends.")
