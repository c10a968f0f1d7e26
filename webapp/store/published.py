"""Queries about published levels, and about who has played them."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Select, func, literal, select, tuple_, update
from sqlalchemy.orm import Session

from webapp.store.models import LevelPlay, LevelState, Player, PublishedLevel
from webapp.store.sql import add_if_absent


class GalleryOrder(StrEnum):
    NEWEST = "newest"
    MOST_PLAYED = "most-played"
    HARDEST = "hardest"


class Bookmark(NamedTuple):
    """The last level of a page. The next page starts from it in the index, so a late page costs no more."""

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


def find(session: Session, slug: str, *, lock: bool = False) -> PublishedLevel | None:
    query = select(PublishedLevel).filter_by(slug=slug)
    return session.scalar(query.with_for_update(of=PublishedLevel, key_share=True) if lock else query)


def same_by(
    session: Session, maker_id: int, game_name: str, fingerprint: str, *, lock: bool = False
) -> PublishedLevel | None:
    """An account may have brought a guest's twin of it. Then a removed one comes first, and next a listed one."""
    query = select(PublishedLevel).filter_by(maker_id=maker_id, game_name=game_name, fingerprint=fingerprint)
    is_removed = PublishedLevel.state == LevelState.REMOVED
    query = query.order_by(is_removed.desc(), _LISTED.desc(), PublishedLevel.id).limit(1)
    return session.scalar(query.with_for_update(of=PublishedLevel, key_share=True) if lock else query)


def count_listed_by(session: Session, maker_id: int) -> int:
    return session.scalars(select(func.count()).where(PublishedLevel.maker_id == maker_id, _LISTED)).one()


def poses(session: Session, game_name: str, problem: str) -> bool:
    """Whether any level does, even one that has been withdrawn and so may come back."""
    query = select(PublishedLevel.id).filter_by(problem=problem, game_name=game_name)
    return session.scalar(query.limit(1)) is not None


def in_order(
    session: Session, game_name: str, order: GalleryOrder, after: Bookmark | None, limit: int
) -> Sequence[PublishedLevel]:
    query = select(PublishedLevel).where(PublishedLevel.game_name == game_name, _LISTED)
    if order is GalleryOrder.NEWEST:
        return _newest_first(session, query, after, limit)
    column = _SORTED_BY[order]
    if after:
        query = query.where(tuple_(column, PublishedLevel.id) < tuple_(*(literal(n, column.type) for n in after)))
    return session.scalars(query.order_by(column.desc(), PublishedLevel.id.desc()).limit(limit)).all()


def bookmark(level: PublishedLevel, order: GalleryOrder) -> Bookmark:
    return Bookmark(getattr(level, _SORTED_BY[order].key), level.id)


def by_maker(
    session: Session, maker_id: int, game_name: str, after: Bookmark | None, limit: int | None, *, listed_only: bool
) -> Sequence[PublishedLevel]:
    query = select(PublishedLevel).filter_by(maker_id=maker_id, game_name=game_name)
    return _newest_first(session, query.where(_NOT_TAKEN_DOWN) if listed_only else query, after, limit)


def by_makers(session: Session, maker_ids: Collection[int], game_name: str, limit: int) -> Sequence[PublishedLevel]:
    """Those that are listed, the newest first."""
    theirs = select(PublishedLevel).where(PublishedLevel.maker_id.in_(maker_ids), PublishedLevel.game_name == game_name)
    return _newest_first(session, theirs.where(_NOT_TAKEN_DOWN), None, limit)


def hand_over(session: Session, giver: Player, taker: Player) -> None:
    session.execute(update(PublishedLevel).filter_by(maker_id=giver.id).values(maker_id=taker.id))


def disown(session: Session, maker: Player) -> None:
    theirs = update(PublishedLevel).filter_by(maker_id=maker.id)
    session.execute(theirs.values(maker_id=None, title="", state=LevelState.WITHDRAWN))


def play_of(session: Session, level_id: int, player_id: int) -> LevelPlay:
    """It is added, and counted, if this is the first."""
    if add_if_absent(session, LevelPlay, level_id=level_id, player_id=player_id):
        session.execute(update(PublishedLevel).filter_by(id=level_id).values(players=PublishedLevel.players + 1))
    return session.get_one(LevelPlay, (level_id, player_id))


def count_clear(session: Session, level_id: int) -> None:
    session.execute(update(PublishedLevel).filter_by(id=level_id).values(clears=PublishedLevel.clears + 1))


def count_once(session: Session, level_id: int, *, both_cleared: bool) -> None:
    """Two of its players have become one."""
    fewer = {"players": PublishedLevel.players - 1, "clears": PublishedLevel.clears - int(both_cleared)}
    session.execute(update(PublishedLevel).filter_by(id=level_id).values(fewer))


def plays_by(session: Session, player_id: int) -> Sequence[tuple[LevelPlay, str]]:
    """Each with its level's slug."""
    query = select(LevelPlay, PublishedLevel.slug).join(PublishedLevel).where(LevelPlay.player_id == player_id)
    return session.execute(query.order_by(LevelPlay.level_id)).all()


def latest_clears(session: Session, level_id: int, limit: int) -> Sequence[tuple[LevelPlay, Player]]:
    query = select(LevelPlay, Player).join(Player).where(LevelPlay.level_id == level_id, LevelPlay.cleared_at >= 0)
    return session.execute(query.order_by(LevelPlay.cleared_at.desc(), LevelPlay.player_id.desc()).limit(limit)).all()


def _newest_first(
    session: Session, query: Select[PublishedLevel], after: Bookmark | None, limit: int | None
) -> Sequence[PublishedLevel]:
    if after:
        query = query.where(PublishedLevel.id < after.id)
    return session.scalars(query.order_by(PublishedLevel.id.desc()).limit(limit)).all()
