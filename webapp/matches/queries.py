"""The queries about matches that several subjects share."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, cast

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    bindparam,
    delete,
    func,
    select,
    union,
    update,
)

from webapp.store.database import Session
from webapp.store.models import Move, Player, SavedGame, Seat, Seek, Status
from webapp.store.sql import is_sqlite

UNFINISHED = SavedGame.status != Status.OVER
LATEST_FIRST = (SavedGame.updated_at.desc(), SavedGame.id.desc())

# Anything but a game that was only looked at. Its first move may be a bot's, but an import or a copy comes with more.
_BEGUN = (SavedGame.revision > 0) | SavedGame.online | (SavedGame.last_ply > 1)
_IS_IN_COUNTDOWN = (SavedGame.status == Status.WAITING) & ~SavedGame.online
_HAS_SLUG = SavedGame.slug == bindparam("slug")
_BY_SLUG = select(SavedGame).where(_HAS_SLUG)
_PLAIN_COLUMNS = [column for model in (SavedGame, Move, Seat, Player) for column in model.__table__.columns]
_PLACES = {  # for each table, its columns' names and their places in a row
    table: [(column.name, place) for place, column in enumerate(_PLAIN_COLUMNS) if column.table.name == table]
    for table in ("game", "move", "seat", "player")
}
_PLAIN_BY_SLUG = (
    select(*_PLAIN_COLUMNS)
    .select_from(SavedGame)
    .join(SavedGame.current)
    .join(SavedGame.seats)
    .outerjoin(Seat.player)
    .where(_HAS_SLUG)
    .order_by(Seat.side)
)
# Two matches that name each other as rivals are a duel's, and the end of either can end the other.
_DUELS_OTHER_MATCH = (
    select(SavedGame.rival).where(_HAS_SLUG, SavedGame.kind == "duel").correlate(None).scalar_subquery()
)
_INVOLVED: CompoundSelect[Any] = union(
    select(Seat.player_id).join(SavedGame).where(_HAS_SLUG),
    select(Seat.player_id).join(SavedGame).where(SavedGame.slug == _DUELS_OTHER_MATCH),
    select(Player.id).where(Player.token == bindparam("token")),
)
_LOCK_PLAYERS = select(Player.id).where(Player.id.in_(_INVOLVED)).order_by(Player.id).with_for_update(key_share=True)
_LOCK_GAME = select(SavedGame.id).where(_HAS_SLUG).with_for_update(key_share=True)


_MOST_GAMES_DELETED, _MOST_MOVES_DELETED = 100, 2_000  # in one transaction


def find(session: Session, slug: str) -> SavedGame | None:
    return session.scalars(_BY_SLUG, {"slug": slug}).unique().one_or_none()


def find_plain(session: Session, slug: str) -> SavedGame | None:
    """Reads a match, its seats, their players and its current move into plain objects, in half of the ORM's time.

    They have the models' columns, but nothing tracks a change to them, and they can load nothing more.
    """
    rows = session.connection().execute(_PLAIN_BY_SLUG, {"slug": slug}).all()
    if not rows:
        return None
    game = _plain(rows[0], "game")
    game.current = _plain(rows[0], "move")
    game.seats = [_plain(row, "seat") for row in rows]
    for seat, row in zip(game.seats, rows, strict=True):
        seat.player = _plain(row, "player") if seat.player_id else None
    return cast(SavedGame, game)


def _plain(row: Sequence[object], table: str) -> SimpleNamespace:
    return SimpleNamespace(**{name: row[place] for name, place in _PLACES[table]})


def find_locked(session: Session, slug: str, visitor_token: str) -> SavedGame | None:
    """Locks the game's players and the visitor, by id, and then the game: the order of every transaction."""
    if is_sqlite(session):
        return find(session, slug)
    while True:
        attempt = session.begin_nested()
        locked = set(session.scalars(_LOCK_PLAYERS, {"slug": slug, "token": visitor_token}))
        session.execute(_LOCK_GAME, {"slug": slug})
        # A statement of its own: one that waits for a lock would still join the rows from before the wait.
        row = find(session, slug)
        if not row or all(seat.player_id in locked for seat in row.seats if seat.player_id):
            attempt.commit()
            return row
        attempt.rollback()  # a seat changed hands during the wait


def played_by(player_id: int) -> ColumnElement[bool]:
    return SavedGame.id.in_(select(Seat.game_id).where(Seat.player_id == player_id))


def of_player(
    session: Session,
    player_id: int,
    *,
    limit: int | None = None,
    offset: int = 0,
    unfinished: bool = False,
    begun: bool = False,
    kinds: Sequence[str] = (),
    seeks_since: int | None = None,
    **equal: object,
) -> Sequence[SavedGame]:
    """Lists a player's matches whose columns equal the keyword arguments, the last played first.

    A race's match is left out until it starts, since a list would show its level.
    With `seeks_since`, a seek is left out unless its page was heard from after that moment.
    """
    query = select(SavedGame).where(played_by(player_id), ~_IS_IN_COUNTDOWN).filter_by(**equal)
    if seeks_since is not None:
        query = query.where(~select(Seek).where(Seek.game_id == SavedGame.id, Seek.seen_at <= seeks_since).exists())
    if unfinished:
        query = query.where(UNFINISHED)
    if begun:
        query = query.where(_BEGUN)
    if kinds:
        query = query.where(SavedGame.kind.in_(kinds))
    query = query.order_by(*LATEST_FIRST)
    return session.scalars(query.limit(limit).offset(offset)).unique().all()


def count_of_player(session: Session, player_id: int) -> int:
    return session.scalars(select(func.count(Seat.game_id.distinct())).filter_by(player_id=player_id)).one()


def delete_some(session: Session, which: ColumnElement[bool]) -> bool:
    """Deletes as many of these matches as one short transaction should, and tells whether there were any."""
    found = select(SavedGame.id, SavedGame.last_ply).where(which)
    ids: list[int] = []
    moves = 0
    for id, last_ply in session.execute(found.limit(_MOST_GAMES_DELETED)).all():
        if moves < _MOST_MOVES_DELETED:
            ids.append(id)
            moves += last_ply
    session.execute(delete(SavedGame).where(SavedGame.id.in_(ids)))
    return bool(ids)


def unrank(session: Session, player_id: int, reason: str, *conditions: ColumnElement[bool]) -> None:
    """Unranks the player's games that meet the conditions. One that has a reason already keeps it."""
    games = update(SavedGame).where(played_by(player_id), SavedGame.unranked.is_(None), *conditions)
    session.execute(games.values(unranked=reason).execution_options(synchronize_session="fetch"))
