"""Published levels, as pages list and show them.

The next page starts from the last level shown. Each order has an index, so a late page costs no more than the first.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Select, literal, select, tuple_

from webapp.errors import NoSuchLevel
from webapp.games.contract import AnyGame
from webapp.games.making import Published
from webapp.matches import published
from webapp.players.identity import Identity, identity_of
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rooms.room import OpenRoom
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import LevelPlay, LevelState, Player, PublishedLevel

PER_PAGE = 24
CLEARS_SHOWN = 100
OFFERED_IN_A_ROOM = 60


class GalleryOrder(StrEnum):
    NEWEST = "newest"
    MOST_PLAYED = "most-played"
    HARDEST = "hardest"


class Bookmark(NamedTuple):
    """Marks a page's last level. The next page starts from it in the index, so a late page costs no more."""

    value: int
    id: int


_SORTED_BY = {
    GalleryOrder.NEWEST: PublishedLevel.id,
    GalleryOrder.MOST_PLAYED: PublishedLevel.players,
    GalleryOrder.HARDEST: PublishedLevel.shortest,
}
_LISTED = PublishedLevel.state == LevelState.LISTED
# The same, in a form that cannot tempt the database to read the gallery's index in place of the maker's.
_NOT_TAKEN_DOWN = PublishedLevel.state.not_in([LevelState.WITHDRAWN, LevelState.REMOVED])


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
    query = select(PublishedLevel).where(PublishedLevel.game_name == game.name, _LISTED)
    with site.database.read() as session:
        if order is GalleryOrder.NEWEST:
            return _page_of(_newest_first(session, query, after, PER_PAGE + 1), order)
        column = _SORTED_BY[order]
        if after:
            query = query.where(tuple_(column, PublishedLevel.id) < tuple_(*(literal(n, column.type) for n in after)))
        query = query.order_by(column.desc(), PublishedLevel.id.desc()).limit(PER_PAGE + 1)
        return _page_of(session.scalars(query).all(), order)


def own_page(site: Site, visitor: Visitor, game: AnyGame, after: Bookmark | None) -> Page:
    """Lists the visitor's own levels, even those that have been withdrawn."""
    with site.database.read() as session:
        if not (player := find_player(session, visitor.token)):
            return Page([], None)
        own = select(PublishedLevel).filter_by(maker_id=player.id, game_name=game.name)
        return _page_of(_newest_first(session, own, after, PER_PAGE + 1), GalleryOrder.NEWEST)


def by_maker(site: Site, game: AnyGame, player_id: int, limit: int) -> list[Listing]:
    """Returns a player's listed levels, the newest first."""
    with site.database.read() as session:
        return _listed_by(session, game, [player_id], limit)


def made_in(room: OpenRoom, game: AnyGame) -> list[Listing]:
    """Returns the newest levels of a room's members and of the visitor."""
    own = find_player(room.session, room.visitor.token)
    makers = {member.player_id for member in room.members()} | ({own.id} if own else set())
    return _listed_by(room.session, game, makers, OFFERED_IN_A_ROOM)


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
        return Details(listing_of(row), is_own, _latest_clears(session, row) if is_own else [])


def _latest_clears(session: Session, level: PublishedLevel) -> list[Clear]:
    query = select(LevelPlay, Player).join(Player).where(LevelPlay.level_id == level.id, LevelPlay.cleared_at >= 0)
    query = query.order_by(LevelPlay.cleared_at.desc(), LevelPlay.player_id.desc()).limit(CLEARS_SHOWN)
    return [
        Clear(None if player.hidden else identity_of(player), play.fewest_moves or 0, play.cleared_at or 0)
        for play, player in session.execute(query)
    ]


def _listed_by(session: Session, game: AnyGame, maker_ids: Collection[int], limit: int) -> list[Listing]:
    theirs = select(PublishedLevel).where(PublishedLevel.maker_id.in_(maker_ids), PublishedLevel.game_name == game.name)
    return list(map(listing_of, _newest_first(session, theirs.where(_NOT_TAKEN_DOWN), None, limit)))


def _newest_first(
    session: Session, query: Select[PublishedLevel], after: Bookmark | None, limit: int
) -> Sequence[PublishedLevel]:
    if after:
        query = query.where(PublishedLevel.id < after.id)
    return session.scalars(query.order_by(PublishedLevel.id.desc()).limit(limit)).all()


def _page_of(rows: Sequence[PublishedLevel], order: GalleryOrder) -> Page:
    listings = list(map(listing_of, rows[:PER_PAGE]))
    if len(rows) <= PER_PAGE:
        return Page(listings, None)
    last = rows[PER_PAGE - 1]
    return Page(listings, Bookmark(getattr(last, _SORTED_BY[order].key), last.id))
