"""Taking down what players have made, and looking after the stored games. Each thing is named by id or address."""

from webapp.errors import NoSuchLevel
from webapp.games.making import id_in, is_published_id
from webapp.matches import rebuilding, transactions
from webapp.owning import finding, log
from webapp.players.visitor import NOBODY, Visitor
from webapp.profiles import moderation
from webapp.rooms import hosting, room
from webapp.site import Site
from webapp.store import published
from webapp.store.models import ActKind, LevelState


def remove_result(site: Site, by: Visitor, game: str) -> None:
    slug = finding.slug_in(game, "/g/")
    with transactions.reading(site, NOBODY, slug) as match:
        player = next((seat.player for seat in match.row.seats if seat.player), None)
    subject = _subject(player.name if player else "", f"/g/{slug}")
    with log.logged(site, by, ActKind.REMOVE_RESULT, subject, player):
        moderation.remove_result(site, slug)


def remove_level(site: Site, by: Visitor, level: str) -> None:
    id = id_in(level)
    with site.database.read() as session:
        row = published.find(session, id) if is_published_id(id) else None
    if not row or row.state == LevelState.REMOVED:
        raise NoSuchLevel("This level does not exist, or has been withdrawn.")
    with log.logged(site, by, ActKind.REMOVE_LEVEL, _subject(row.title, id), row.maker):
        moderation.remove_level(site, id)


def remove_room(site: Site, by: Visitor, address: str) -> None:
    """With its rounds and their games."""
    slug = finding.slug_in(address, "/r/")
    with room.reading(site, NOBODY, slug) as found:
        subject = _subject(found.row.title, f"/r/{slug}")
    with log.logged(site, by, ActKind.REMOVE_ROOM, subject):
        hosting.delete(site, NOBODY, slug)


def prune(site: Site, by: Visitor, days: int) -> int:
    with log.logged(site, by, ActKind.PRUNE):
        return moderation.prune(site, days, dry_run=False)


def rebuild_states(site: Site, by: Visitor) -> list[int]:
    """For each game, how many of its cached states were wrong."""
    with log.logged(site, by, ActKind.REBUILD_STATES):
        return list(rebuilding.rebuild_all(site))


def _subject(name: str, id: str) -> str:
    return f"{name} ({id})" if name else id
