"""Deletes players, and the rooms and pupils that go with them.

An opponent keeps an online match, without the name. One that is under way is resigned.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select, update

from webapp.errors import NoSuchRoom, NotFound
from webapp.matches import archive, online, queries
from webapp.matches.transactions import changing
from webapp.players import receipts, sign_ins
from webapp.players.lookup import find_player, find_player_by_slug, lock_rooms_of
from webapp.players.visitor import NOBODY, Visitor
from webapp.rooms import hosting, listing, members, pupils, room
from webapp.site import Site
from webapp.store.database import Session, let_others_write
from webapp.store.models import LevelState, Player, PublishedLevel, SavedGame


def erase_self(site: Site, visitor: Visitor) -> None:
    """A repeat deletes nothing, since the guest may have played again after a lost reply."""
    sign_ins.require_visitor_released(site, visitor)
    if not receipts.first_outcome(site, visitor):
        erase(site, visitor.token)


def erase_pupil(site: Site, visitor: Visitor, slug: str, member_id: int) -> None:
    receipts.refuse_repeat(site, visitor)
    with hosting.changing_as_host(site, replace(visitor, request_id=None), slug) as opened:
        (token,) = pupils.shut_out(opened, [pupils.locked(opened, member_id)])
    erase(site, token)
    with room.changing(site, visitor, slug) as opened:
        opened.tell_everyone()


def erase_room(site: Site, visitor: Visitor, slug: str) -> None:
    """Deletes a room, and first those of its pupils who have no account. The visitor is a host, or NOBODY."""
    with room.changing(site, replace(visitor, request_id=None), slug) as opened:
        if visitor is not NOBODY:
            opened.require_host()
        hosting.shut(opened)
        tokens = pupils.shut_out(opened, pupils.all_locked(opened))
    for token in tokens:
        erase(site, token)
    hosting.delete(site, visitor, slug)


def erase(site: Site, token: str) -> None:
    """Deletes a player in small batches, so that nobody waits long. It also catches matches that start meanwhile."""
    with site.database.read() as session:
        if not (found := find_player(session, token)):
            return
    _delete_own_rooms(site, found)
    while True:
        with site.database.write() as session:
            lock_rooms_of(session, found.token)
            # Not by the token, which changes if a guest signs up meanwhile.
            if not (player := find_player_by_slug(session, found.slug, lock=True)):
                return
            has_more = queries.delete_some(session, queries.played_by(player.id) & ~SavedGame.online)
            slugs = [] if has_more else _some_online_slugs(site, session, player)
            if not (has_more or slugs):  # and under the player's lock no other can start
                levels = update(PublishedLevel).filter_by(maker_id=player.id)
                session.execute(levels.values(maker_id=None, title="", state=LevelState.WITHDRAWN))
                sign_ins.tell_room_pages(site, session, player.id)
                members.delete_seats(site, session, player)
                session.delete(player)
                return
        let_others_write()
        for slug in slugs:
            _leave(site, player.token, slug)
            let_others_write()


def _some_online_slugs(site: Site, session: Session, player: Player) -> Sequence[str]:
    own = select(SavedGame.slug).where(queries.played_by(player.id), SavedGame.online)
    return session.scalars(own.where(SavedGame.game_name.in_(list(site.games))).limit(100)).all()


def _leave(site: Site, token: str, slug: str) -> None:
    with suppress(NotFound), changing(site, Visitor(token), slug) as match:
        if match.player and match.under_way:
            online.resign(match)
        if match.player:
            archive.leave(match)


def _delete_own_rooms(site: Site, player: Player) -> None:
    """Deletes the rooms that would be left with no host. A class's pupils may have been other rooms' hosts."""
    while True:
        with site.database.read() as session:
            if not (own := listing.hosted_only_by(session, player)):
                return
        with suppress(NoSuchRoom):
            erase_room(site, NOBODY, own[0].row.slug)
