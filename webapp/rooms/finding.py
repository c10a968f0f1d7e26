"""Which room a match's page belongs with."""

from contextlib import suppress

from webapp.contests import arena
from webapp.errors import NotFound
from webapp.matches.transactions import reading
from webapp.players.visitor import Visitor
from webapp.rooms.fairness import round_contest
from webapp.site import Site
from webapp.store import rooms
from webapp.store.models import Contest


def room_slug(contest: Contest) -> str:
    return contest.label.partition("/")[0]


def round_number(contest: Contest) -> int:
    return int(contest.label.partition("/")[2])


def room_to_follow(site: Site, visitor: Visitor, slug: str) -> str | None:
    """That of the match's round. Or the match is practice, while the visitor waits in an arena of its game."""
    with suppress(NotFound), reading(site, visitor, slug) as match:
        if contest := round_contest(match):
            return room_slug(contest)
        if match.player and match.bots:
            for contest in rooms.live_contests_of(match.session, visitor.token):
                if contest.kind == arena.KIND and contest.game_name == match.game.name:
                    return room_slug(contest)
    return None
