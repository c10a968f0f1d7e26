"""Brings a guest's games to an account, which keeps its own name, settings and finished ranked results."""

from webapp.coaching import spoilers
from webapp.contests import attempts
from webapp.rankings import results
from webapp.store import games, rankings
from webapp.store.database import Session
from webapp.store.models import Player


def merge(session: Session, guest: Player, account: Player) -> None:
    """Both must be locked."""
    spoilers.bring(session, guest, account)
    attempts.bring(session, guest, account)
    for game_name, scores in rankings.progress(session, guest.id).items():
        rankings.add_progress(session, account.id, game_name, scores)
    account.preferences = guest.preferences | account.preferences
    leaderboards = rankings.leaderboards_played(session, guest.id)
    games.hand_over(session, guest, account)
    session.delete(guest)
    for game_name, leaderboard in leaderboards:
        results.refresh(session, account, game_name, leaderboard)
