"""Beat this game: anyone who may see a finished match can play its deal, against its score."""

from dataclasses import dataclass

from sqlalchemy import select

from webapp.errors import Forbidden
from webapp.games.contract import AnyDeal, Deal
from webapp.games.options import read_options
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.kinds.casual import Casual
from webapp.matches import queries
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter, daily_behind
from webapp.players.identity import Identity, identity_of
from webapp.rankings import results
from webapp.store.models import SavedGame

MOST_TRIES = 200  # that are looked at, the best first


class Challenge(Casual):
    name = "challenge"
    unranked_as = Unranked.CHALLENGE
    closed_until_over = frozenset({Action.UNDO, Action.HINT})  # so that the tries can be compared

    def leaderboard(self) -> None:
        return None

    def start_again(self, starter: Starter, measured: AnyDeal | None) -> Match:
        return _start(starter, rival_of(self.match) or self.match, self.match.row.rival)

    def finish(self) -> None:
        """A try is on no leaderboard, but a player's progress keeps their best one, under the name of this kind."""
        super().finish()
        match = self.match
        if (player := results.scorer(match)) and match.row.score:
            results.add_progress(match.site, match.session, player, match.game, {self.name: match.row.score})


@dataclass(frozen=True)
class Try:
    identity: Identity
    slug: str
    score: int | None  # once it is finished
    own: bool
    lacks_gravity: bool  # which the rival had


def check(rival: Match) -> None:
    """A match's deal is as secret as its moves, so a daily's or a round's stays shut for as long as they do."""
    if not rival.game.has_challenges:
        raise Illegal("This game cannot be sent as a challenge.")
    rival.kind.check(Action.REPLAY)
    if not rival.over:
        raise Forbidden("A game can be challenged once it is over.")


def accept(rival: Match) -> Match:
    """Starts a try. One that the player has not touched serves again, so asking twice makes one."""
    check(rival)
    starter = Starter.enrolling(rival.site, rival.session, rival.visitor, rival.game)
    for row in queries.of_player(
        rival.session, starter.player.id, limit=1, kind=Challenge.name, rival=rival.row.slug, revision=0
    ):
        return Match(rival.site, rival.session, row, rival.visitor)
    return _start(starter, rival, rival.row.slug)


def rival_of(match: Match) -> Match | None:
    """Returns the match that this one tries to beat, unless that has been deleted."""
    return match.rival if match.kind.name == Challenge.name else None


def score_at(match: Match, ply: int) -> int:
    """Returns the score after that many moves, or the last score if the match ended sooner."""
    return match.game.running_score(match.history.at(min(ply, match.row.ply)).state)


def tries(rival: Match) -> list[Try]:
    """Lists each player's best try, the highest first. A player who hides is shown only to themself."""
    query = (
        select(SavedGame)
        .filter_by(rival=rival.row.slug, kind=Challenge.name)
        .order_by(SavedGame.score.desc().nulls_last(), SavedGame.id)
    )
    best: dict[int, Try] = {}
    for row in rival.session.scalars(query.limit(MOST_TRIES)).unique():
        player = row.seats[0].player
        own = player is not None and player.token == rival.visitor.token
        if player and (own or not player.hidden):
            lacks_gravity = read_options(rival.game.options_type, row.options) != rival.options
            best.setdefault(player.id, Try(identity_of(player), row.slug, row.score, own, lacks_gravity))
    return list(best.values())


def _start(starter: Starter, like: Match, rival_slug: str | None) -> Match:
    deal = Deal(like.options, like.setup)
    return starter.start(Opening(deal, kind=Challenge.name, rival=rival_slug, contest=daily_behind(like)))
