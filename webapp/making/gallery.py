"""Published levels, as pages list and show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.errors import NoSuchLevel
from webapp.games.contract import AnyGame
from webapp.games.making import Published
from webapp.matches import published
from webapp.players.identity import Identity, identity_of
from webapp.players.visitor import Visitor
from webapp.rooms.room import OpenRoom
from webapp.site import Site
from webapp.store import players
from webapp.store import published as store
from webapp.store.models import LevelState, PublishedLevel
from webapp.store.published import Bookmark, GalleryOrder

PER_PAGE = 24
CLEARS_SHOWN = 100
OFFERED_IN_A_ROOM = 60


@dataclass(frozen=True)
class Listing:
    level: Published
    title: str  # as typed; empty if there is none
    maker: Identity | None  # None if they hide
    state: LevelState
    players: int
    clears: int
    published_at: int

    @property
    def is_listed(self) -> bool:
        return self.state is LevelState.LISTED


@dataclass(frozen=True)
class Page:
    listings: Sequence[Listing]
    next: Bookmark | None


@dataclass(frozen=True)
class Clear:
    player: Identity | None  # None if they hide
    moves: int
    cleared_at: int


@dataclass(frozen=True)
class Details:
    listing: Listing
    is_own: bool
    clears: Sequence[Clear]  # the latest, and only for its maker


def listing_of(row: PublishedLevel) -> Listing:
    maker = identity_of(row.maker) if row.maker and not row.maker.hidden else None
    level = published.for_game(row)
    return Listing(level, row.title, maker, LevelState(row.state), row.players, row.clears, row.published_at)


def page(site: Site, game: AnyGame, order: GalleryOrder, after: Bookmark | None) -> Page:
    with site.database.read() as session:
        return _page_of(store.in_order(session, game.name, order, after, PER_PAGE + 1), order)


def own_page(site: Site, visitor: Visitor, game: AnyGame, after: Bookmark | None) -> Page:
    """With those that have been withdrawn."""
    with site.database.read() as session:
        player = players.find(session, visitor.token)
        rows = store.by_maker(session, player.id, game.name, after, PER_PAGE + 1, listed_only=False) if player else ()
        return _page_of(rows, GalleryOrder.NEWEST)


def by_maker(site: Site, game: AnyGame, player_id: int, limit: int) -> list[Listing]:
    """The newest first."""
    with site.database.read() as session:
        return list(map(listing_of, store.by_maker(session, player_id, game.name, None, limit, listed_only=True)))


def made_in(room: OpenRoom, game: AnyGame) -> list[Listing]:
    """The newest levels of a room's members, and of the visitor."""
    own = players.find(room.session, room.visitor.token)
    makers = {member.player_id for member in room.members()} | ({own.id} if own else set())
    return list(map(listing_of, store.by_makers(room.session, makers, game.name, OFFERED_IN_A_ROOM)))


def find_listed(site: Site, game: AnyGame, id: str) -> Listing | None:
    with site.database.read() as session:
        row = published.find(session, game, id)
        return listing_of(row) if row and row.state == LevelState.LISTED else None


def details(site: Site, visitor: Visitor, game: AnyGame, id: str) -> Details:
    """Once a level is withdrawn, only its maker sees it."""
    with site.database.read() as session:
        row = published.find(session, game, id)
        is_own = bool(row and row.maker and row.maker.token == visitor.token)
        if not row or not (is_own or row.state == LevelState.LISTED):
            raise NoSuchLevel("This level does not exist, or has been withdrawn.")
        clears = [
            Clear(None if player.hidden else identity_of(player), play.fewest_moves or 0, play.cleared_at or 0)
            for play, player in (store.latest_clears(session, row.id, CLEARS_SHOWN) if is_own else ())
        ]
        return Details(listing_of(row), is_own, clears)


def _page_of(rows: Sequence[PublishedLevel], order: GalleryOrder) -> Page:
    shown = rows[:PER_PAGE]
    return Page(list(map(listing_of, shown)), store.bookmark(shown[-1], order) if len(rows) > PER_PAGE else None)
