"""Beat this game: anyone who may see a finished match can play its deal, against its score."""

from dataclasses import dataclass

from webapp.contests.attempts import is_attempt
from webapp.errors import Forbidden
from webapp.games.contract import Deal
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.matches import access
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.policy import Policy
from webapp.matches.starting import Starter
from webapp.players.identity import Identity, identity_of
from webapp.store import games

MOST_TRIES = 200  # that are looked at, the best first

_UNAIDED = Policy(undo=False, hints=False)  # so that the tries can be compared


@dataclass(frozen=True)
class Try:
    identity: Identity
    slug: str
    score: int | None  # once it is finished
    own: bool


def check(rival: Match) -> None:
    """Its deal is as secret as its moves, so a daily's or a round's stays shut for as long as they do."""
    if not rival.game.has_challenges:
        raise Illegal("This game cannot be sent as a challenge.")
    access.check_moves(rival)
    if not rival.over:
        raise Forbidden("A game can be challenged once it is over.")


def accept(rival: Match) -> Match:
    """A try that the player has not touched serves again, so asking twice makes one."""
    check(rival)
    starter = Starter.enrolling(rival.site, rival.session, rival.visitor, rival.game)
    for row in games.of_player(rival.session, starter.player.id, limit=1, rival=rival.row.slug, revision=0):
        return Match(rival.site, rival.session, row, rival.visitor)
    return _start(starter, rival, rival.row.slug)


def restart(match: Match) -> Match:
    assert match.row.rival
    return _start(Starter.after(match, match.require_player()), match, match.row.rival)


def rival_of(match: Match) -> Match | None:
    """None too if it has been deleted."""
    row = games.find(match.session, match.row.rival) if match.row.rival else None
    return Match(match.site, match.session, row, match.visitor) if row else None


def score_at(match: Match, ply: int) -> int:
    """It stays at its last once the match has ended."""
    return match.game.running_score(match.history.at(min(ply, match.row.ply)).state)


def tries(rival: Match) -> list[Try]:
    """Each player's best, the highest first. One who hides is shown only to themself."""
    best: dict[int, Try] = {}
    for row in games.challengers(rival.session, rival.row.slug, MOST_TRIES):
        player = row.seats[0].player
        own = player is not None and player.token == rival.visitor.token
        if player and (own or not player.hidden):
            best.setdefault(player.id, Try(identity_of(player), row.slug, row.score, own))
    return list(best.values())


def _start(starter: Starter, like: Match, rival_slug: str) -> Match:
    match = starter.start(Opening(Deal(like.options, like.setup), policy=_UNAIDED))
    match.row.rival = rival_slug
    match.row.leaderboard, match.row.unranked = None, Unranked.CHALLENGE
    if is_attempt(like):
        match.row.contest = like.row.contest  # so that it is kept from the same eyes
    return match
