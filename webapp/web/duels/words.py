"""What pages say of a duel."""

from typing import NamedTuple

from flask import url_for
from flask_babel import format_decimal

from webapp.duels import pairs
from webapp.games.contract import AnyGame
from webapp.matches.match import Match
from webapp.players.identity import identity_of
from webapp.store.models import Duel, Player
from webapp.web.context import site_choices
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models import words


class RunningScore(NamedTuple):
    """The viewer comes first."""

    own_name: str
    own_wins: int
    friends_wins: int
    friends_name: str


def name(player: Player) -> str:
    identity = identity_of(player)
    return identity.generated_name if site_choices().generated_names_only else identity.name


def running_score(duel: Duel, token: str) -> RunningScore:
    own, friend = pairs.own_side_first(duel, token)
    return RunningScore(name(own.player), own.wins, friend.wins, name(friend.player))


def handicap(game: AnyGame, duel: Duel, amount: int) -> str:
    """`amount` is the host's handicap if it is positive, and the guest's if it is negative."""
    if not amount:
        return _("No handicap")
    what = presenter_of(game).handicap(abs(amount))
    if player := duel.host if amount > 0 else duel.guest:
        return _("%(name)s gets %(handicap)s", name=name(player), handicap=what)
    return _("The friend who joins gets %(handicap)s", handicap=what)


def figure(match: Match, ply: int | None = None) -> str:
    """Says how a duel's match stands, or stood at that ply, with nothing that would help its rival."""
    ply = match.row.ply if ply is None else ply
    if match.game.duel and match.game.duel.is_sprint:
        return words.moves(ply)
    return str(format_decimal(match.game.running_score(match.history.at(ply).state)))


def url_of(duel: Duel, endpoint: str = "duels.show") -> str:
    return url_for(endpoint, duel_id=duel.slug)
