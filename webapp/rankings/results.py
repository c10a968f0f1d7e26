"""Turns finished matches into scores, progress and leaderboard entries."""

from collections.abc import Mapping
from random import Random
from typing import Any

from webapp.games.contract import AnyGame
from webapp.games.options import read_options
from webapp.games.parts import Ranking
from webapp.games.ranking import Effort, Order
from webapp.games.seating import Bots
from webapp.matches import opening
from webapp.matches.match import Match
from webapp.rankings import stars
from webapp.site import Site
from webapp.store import rankings
from webapp.store.database import Session
from webapp.store.models import Player
from webapp.store.rankings import Result

RATING = "rating"  # the leaderboard of a game's online matches


def leaderboard_for(game: AnyGame, options: object, bots: Bots) -> str | None:
    found = game.ranking.leaderboard_for(options, bots) if game.ranking else None
    return found.id if found else None


def leaderboard_for_form(game: AnyGame, fields: Mapping[str, str]) -> str | None:
    """Returns the leaderboard that a match would be played for, if these fields started it."""
    if game.maker and (id := game.maker.published_id(read_options(game.options_type, fields))):
        return id
    chosen = opening.from_form(game, fields, Random(0))
    return RATING if chosen.invited else leaderboard_for(game, chosen.deal.options, chosen.bots)


def scorer(match: Match) -> Player | None:
    """Returns who has a score in a finished match: the player of a solo game, or one who has beaten a bot."""
    row = match.row
    if row.online or row.ending:
        return None
    return next((seat.player for seat in row.seats if row.winner in (seat.side, None)), None)


def record(match: Match, ranking: Ranking[Any, Any, Any], milliseconds: int) -> None:
    """Stores a finished match's score, and adds it to its player's progress and to the leaderboard."""
    row, session, state = match.row, match.session, match.step.state
    if player := scorer(match):
        row.score, row.tiebreak = ranking.score(match.setup, state, Effort(row.ply, milliseconds))
        if row.leaderboard:
            _add_progress(match.site, session, player, match.game, {row.leaderboard: row.score})
        if row.leaderboard and match.is_ranked:
            refresh(session, player, match.game, row.leaderboard)
    if row.leaderboard and match.player:
        marks = dict.fromkeys(ranking.marks(match.setup, state), 0)
        rankings.add_progress(session, match.player.id, match.game.name, marks, sign=ranking.order.value)


def refresh(session: Session, player: Player, game: AnyGame, leaderboard: str) -> None:
    """Makes a player's entry agree with their games. The player must be locked."""
    result = None if player.hidden else _best(session, player, game, leaderboard)
    rankings.set_entry(session, player.id, game.name, leaderboard, result)


def refresh_all(site: Site, session: Session, player: Player) -> None:
    """Refreshes the entries on every leaderboard, in a few statements however many games the player has."""
    for game in site.games.values():
        entries = {} if player.hidden else rankings.best_games(session, player.id, game.name, _order(game).value)
        rankings.set_entries(session, player.id, game.name, entries)
        refresh(session, player, game, RATING)


def bring_progress(site: Site, session: Session, guest: Player, account: Player) -> None:
    for game_name, scores in rankings.progress(session, guest.id).items():
        if game_name in site.games:
            _add_progress(site, session, account, site.games[game_name], scores)


def _add_progress(site: Site, session: Session, player: Player, game: AnyGame, scores: dict[str, int]) -> None:
    rankings.add_progress(session, player.id, game.name, scores, sign=_order(game).value)
    stars.recount(session, player, game, site.now())


def _best(session: Session, player: Player, game: AnyGame, leaderboard: str) -> Result | None:
    if leaderboard != RATING:
        return rankings.best_game(session, player.id, game.name, leaderboard, sign=_order(game).value)
    for last in rankings.ratings(session, player.id, game.name, 1):
        rating = round(last.rating)
        # Of two equal ratings, the surer one comes first.
        return Result(rating, Order.HIGHEST_FIRST.sort_key(rating), int(last.deviation), last.rated_at, last.game_id)
    return None


def _order(game: AnyGame) -> Order:
    return game.ranking.order if game.ranking else Order.LOWEST_FIRST
