"""Deletes a player. An opponent keeps an online match, without the name; one that is under way is resigned."""

from contextlib import suppress

from webapp.errors import NoSuchRoom, NotFound
from webapp.matches import archive, online
from webapp.matches.transactions import changing
from webapp.players.visitor import NOBODY, Visitor
from webapp.rooms import hosting, room
from webapp.site import Site
from webapp.store import games, players, published, rooms


def erase(site: Site, token: str) -> None:
    """A match at a time, so that nobody else waits long. A rematch can start meanwhile, so it looks again."""
    _delete_own_rooms(site, token)
    while slugs := _delete_if_seatless(site, token):
        for slug in slugs:
            with suppress(NotFound), changing(site, Visitor(token), slug) as match:
                if match.player and match.row.online and match.under_way:
                    online.resign(match)
                if match.player:
                    archive.leave(match)


def _delete_own_rooms(site: Site, token: str) -> None:
    """Nobody could run, or delete, a room that had lost its only host."""
    with site.database.read() as session:
        player = players.find(session, token)
        slugs = rooms.hosted_only_by(session, player) if player else ()
    for slug in slugs:
        with suppress(NoSuchRoom), room.changing(site, NOBODY, slug) as own:
            hosting.delete(own)


def _delete_if_seatless(site: Site, token: str) -> list[str]:
    """The slugs of the player's matches. Under their lock no other can start."""
    with site.database.write() as session:
        if not (player := players.find(session, token, lock=True)):
            return []
        slugs = [row.slug for row in games.of_player(session, player.id) if row.game_name in site.games]
        if not slugs:
            published.disown(session, player)
            session.delete(player)
        return slugs
