"""Turns finished matches into scores, progress and leaderboard entries."""

from webapp.games.contract import AnyGame
from webapp.games.ranking import Effort, Order, Score
from webapp.matches.match import Match
from webapp.rankings import stars
from webapp.rankings.eligibility import RATING, is_ranked
from webapp.site import Site
from webapp.store import rankings
from webapp.store.database import Session
from webapp.store.models import Player
from webapp.store.rankings import Result


def scorer(match: Match) -> Player | None:
    """A solo game that just stops has a result. Otherwise only a win on the board against no person has."""
    row = match.row
    if row.online or row.ending or not match.game.ranking:
        return None
    return next((seat.player for seat in row.seats if row.winner in (seat.side, None)), None)


def score_of(match: Match, milliseconds: int) -> Score:
    assert match.game.ranking, "only a game with a ranking has a scorer"
    return match.game.ranking.score(match.setup, match.step.state, Effort(match.row.ply, milliseconds))


def score(match: Match) -> None:
    if scorer(match):
        match.row.score, match.row.tiebreak = score_of(match, match.time)


def record(match: Match) -> None:
    row, player = match.row, scorer(match)
    if not player or row.leaderboard is None or row.score is None:
        return
    _add_progress(match.site, match.session, player, match.game, {row.leaderboard: row.score})
    if is_ranked(match):
        refresh(match.session, player, match.game, row.leaderboard)


def on_left(match: Match, player: Player) -> None:
    """The player's next best game, if any, takes its place."""
    if match.row.leaderboard:
        refresh(match.session, player, match.game, match.row.leaderboard)


def refresh(session: Session, player: Player, game: AnyGame, leaderboard: str) -> None:
    """Makes a player's entry agree with their games. The player must be locked."""
    result = None if player.hidden else _best(session, player, game, leaderboard)
    rankings.set_entry(session, player.id, game.name, leaderboard, result)


def refresh_all(site: Site, session: Session, player: Player) -> None:
    """As `refresh` for every leaderboard, in a few statements however many games the player has."""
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
