"""Merges a guest into an account, which keeps its own name, settings and finished ranked results."""

from sqlalchemy import update

from webapp.coaching import spoilers
from webapp.contests import attempts, week
from webapp.duels import pairs
from webapp.making import plays
from webapp.players import barred_names
from webapp.rankings import results
from webapp.rooms import hosts, members
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player, Seat
from webapp.teaching import tries
from webapp.training import runs
from webapp.training import tries as training


def merge(site: Site, session: Session, guest: Player, account: Player) -> None:
    """The caller must have locked the guest's rooms, and then both players."""
    spoilers.merge_guest(session, guest, account)
    barred_names.merge_guest(session, guest, account)
    attempts.merge_guest(session, guest, account)
    hosts.merge_guest(session, guest, account)
    tries.merge_guest(session, guest, account)
    members.merge_guest(site, session, guest, account)
    pairs.merge_guest(session, guest, account)
    training.merge_guest(session, guest, account)
    runs.merge_guest(session, guest, account)
    plays.merge_guest(session, guest, account)
    results.merge_guest(site, session, guest, account)
    account.preferences = guest.preferences | account.preferences
    session.execute(update(Seat).filter_by(player_id=guest.id).values(player_id=account.id))
    session.delete(guest)
    results.refresh_all(site, session, account)
    week.recount(site, session, account)
