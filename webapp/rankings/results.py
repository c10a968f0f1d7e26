"""Turns finished matches into scores, progress and leaderboard entries."""

from webapp.games.contract import RATING_BOARD, Effort
from webapp.matches.match import Match
from webapp.players import receipts
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rankings.eligibility import is_ranked
from webapp.site import Site
from webapp.store import rankings
from webapp.store.database import Session
from webapp.store.models import Player
from webapp.store.rankings import Result


def scorer(match: Match) -> Player | None:
    """A solo game that just stops has a result. Otherwise only a win on the board against no person has."""
    row = match.row
    if row.online or row.ending:
        return None
    return next((seat.player for seat in row.seats if row.winner in (seat.side, None)), None)


def score(match: Match) -> None:
    row = match.row
    if scorer(match):
        effort = Effort(row.ply, row.elapsed, match.now - row.created_at)
        row.score, row.tiebreak = match.game.score(match.setup, match.step.state, effort)


def record(match: Match) -> None:
    row, player = match.row, scorer(match)
    if not player or row.leaderboard is None or row.score is None:
        return
    rankings.add_progress(match.session, player.id, row.game_name, {row.leaderboard: row.score})
    if is_ranked(match):
        refresh(match.session, player, row.game_name, row.leaderboard)


def on_left(match: Match, player: Player) -> None:
    """The player's next best game, if any, takes its place."""
    if match.row.leaderboard:
        refresh(match.session, player, match.row.game_name, match.row.leaderboard)


def refresh(session: Session, player: Player, game_name: str, leaderboard: str) -> None:
    """Makes a player's entry agree with their games. The player must be locked."""
    result = None if player.hidden else _best(session, player, game_name, leaderboard)
    rankings.set_entry(session, player.id, game_name, leaderboard, result)


def _best(session: Session, player: Player, game_name: str, leaderboard: str) -> Result | None:
    if leaderboard != RATING_BOARD:
        return rankings.best_game(session, player.id, game_name, leaderboard)
    for last in rankings.ratings(session, player.id, game_name, 1):
        return Result(-round(last.rating), int(last.deviation), last.rated_at, last.game_id)
    return None


def hide(site: Site, visitor: Visitor, hidden: bool) -> None:
    """From every leaderboard. The results are kept, and come back."""
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        player.hidden = hidden
        for game_name, leaderboard in rankings.leaderboards_played(session, player.id):
            refresh(session, player, game_name, leaderboard)
