"""A guest who signs in becomes one player with the account, as if they had been all along."""

from webapp.rankings import results
from webapp.store import games
from webapp.store import marks as mark_store
from webapp.store.database import Session
from webapp.store.models import Mark, Player, SavedGame


def merge(session: Session, guest: Player, account: Player) -> None:
    # Oldest first, so that the first of two equal marks is the one that is kept.
    marks = sorted(
        (mark for player in (account, guest) for mark in mark_store.marks_of(session, player.id)),
        key=lambda mark: mark.made_at,
    )
    first = {(mark.name, mark.kind, mark.subject): mark for mark in reversed(marks)}
    for player in (account, guest):
        for row in games.of_player(session, player.id):
            row.unranked = row.unranked or _lost_ranking(row, player, first)
            for seat in row.seats:
                if seat.player is guest:
                    seat.player = account
    for mark in first.values():
        session.merge(
            Mark(player_id=account.id, name=mark.name, kind=mark.kind, subject=mark.subject, made_at=mark.made_at)
        )
    account.preferences = guest.preferences | account.preferences
    session.flush()
    session.delete(guest)
    results.refresh_all(session, account)


def _lost_ranking(row: SavedGame, player: Player, first: dict[tuple[str, str, str], Mark]) -> str | None:
    """Why a game is not ranked, given what its player had done under the other identity."""
    spoiler = first.get((row.name, "spoiler", row.subject or ""))
    if spoiler and (row.status != "over" or spoiler.made_at < row.updated_at):
        return "spoiler"
    attempt = first.get((row.name, "attempt", str(row.challenge)))
    return "repeat" if attempt and attempt.player_id != player.id else None
