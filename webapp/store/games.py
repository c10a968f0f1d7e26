"""Queries about games and their moves."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    union,
    update,
)
from sqlalchemy.orm import Session, aliased

from webapp.store.models import Move, Offer, Player, Pupil, Round, SavedGame, Seat, Seek, Status
from webapp.store.sql import is_sqlite


class MoveRow(NamedTuple):
    """A move as a plain row, which costs far less than an object."""

    ply: int
    text: str
    state: str
    event: str
    played_at: int


UNFINISHED = SavedGame.status != Status.OVER

# Anything but a game that was only looked at. Its first move may be a bot's, but an import or a copy comes with more.
_BEGUN = (SavedGame.revision > 0) | SavedGame.online | (SavedGame.last_ply > 1)
_HAS_SLUG = SavedGame.slug == bindparam("slug")
_BY_SLUG = select(SavedGame).where(_HAS_SLUG)
_INVOLVED: CompoundSelect[Any] = union(
    select(Seat.player_id).join(SavedGame).where(_HAS_SLUG),
    select(Player.id).where(Player.token == bindparam("token")),
)
_LOCK_PLAYERS = select(Player.id).where(Player.id.in_(_INVOLVED)).order_by(Player.id).with_for_update(key_share=True)
_LOCK_GAME = select(SavedGame.id).where(_HAS_SLUG).with_for_update(key_share=True)


_UP_TO_LAST = (Move.game_id == bindparam("game_id"), Move.ply <= bindparam("last"))
_MOVES = select(*(getattr(Move, name) for name in MoveRow._fields))
_MOVES = _MOVES.where(*_UP_TO_LAST, Move.ply >= bindparam("first")).order_by(Move.ply)
_TIMES_REACHED = select(func.count()).where(*_UP_TO_LAST, Move.state == bindparam("state"))
_ADD_MOVE = insert(Move)

_MOST_GAMES_DELETED, _MOST_MOVES_DELETED = 100, 2_000  # in one transaction


class Outline(NamedTuple):
    """A game's few columns that say how far it has come."""

    slug: str
    leaderboard: str | None
    status: str
    last_ply: int


def find(session: Session, slug: str) -> SavedGame | None:
    return session.scalars(_BY_SLUG, {"slug": slug}).unique().one_or_none()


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


def all_slugs(session: Session) -> Sequence[str]:
    return session.scalars(select(SavedGame.slug).order_by(SavedGame.id)).all()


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
    """Those whose columns equal the keyword arguments, the last played first.

    With `seeks_since`, a seek is left out unless its page was heard from after that moment.
    """
    query = select(SavedGame).where(played_by(player_id)).filter_by(**equal)
    if seeks_since is not None:
        query = query.where(~select(Seek).where(Seek.game_id == SavedGame.id, Seek.seen_at <= seeks_since).exists())
    if unfinished:
        query = query.where(UNFINISHED)
    if begun:
        query = query.where(_BEGUN)
    if kinds:
        query = query.where(SavedGame.kind.in_(kinds))
    query = query.order_by(SavedGame.updated_at.desc(), SavedGame.id.desc())
    return session.scalars(query.limit(limit).offset(offset)).unique().all()


def outlines(session: Session, player_id: int, game_name: str, limit: int) -> list[Outline]:
    """The last played first, without copies."""
    query = select(*(getattr(SavedGame, name) for name in Outline._fields))
    query = query.where(played_by(player_id), SavedGame.game_name == game_name, SavedGame.copy_of.is_(None))
    rows = session.execute(query.order_by(SavedGame.updated_at.desc(), SavedGame.id.desc()).limit(limit))
    return list(map(Outline._make, rows))


def count_of_player(session: Session, player_id: int) -> int:
    return session.scalars(select(func.count(Seat.game_id.distinct())).filter_by(player_id=player_id)).one()


def count_winners(
    session: Session, player_id: int, game_name: str, against_cpu: bool
) -> Sequence[tuple[str, str | None, int]]:
    """The player's side, the winner, and how many of their games outside contests ended so."""
    rival = aliased(Seat)
    is_rival = rival.cpu.is_not(None) if against_cpu else SavedGame.online & rival.player_id.is_distinct_from(player_id)
    query = select(Seat.side, SavedGame.winner, func.count()).join_from(Seat, SavedGame)
    query = query.join(rival, (rival.game_id == Seat.game_id) & (rival.side != Seat.side))
    query = query.where(Seat.player_id == player_id, is_rival, SavedGame.game_name == game_name)
    query = query.where(SavedGame.winner.is_not(None), SavedGame.kind.in_(["casual", "friend", "anyone"]))
    query = query.where(SavedGame.unranked.is_distinct_from("practice"))  # as online from a set position
    return session.execute(query.group_by(Seat.side, SavedGame.winner)).all()


def awaiting_others(session: Session, token: str, game_names: Collection[str], limit: int) -> Sequence[SavedGame]:
    """A player's online games that are not over, or that have an offer standing."""
    own = select(Seat.game_id).join(Player).where(Player.token == token)
    offered = select(Offer.id).where(Offer.game_id == SavedGame.id, ~Offer.declined).exists()
    query = select(SavedGame).where(SavedGame.id.in_(own), SavedGame.online, UNFINISHED | offered)
    query = query.where(SavedGame.game_name.in_(list(game_names)))
    return session.scalars(query.order_by(SavedGame.updated_at.desc()).limit(limit)).unique().all()


def hand_over(session: Session, giver: Player, taker: Player) -> None:
    session.execute(update(Seat).filter_by(player_id=giver.id).values(player_id=taker.id))


def delete_some_played_alone(session: Session, player_id: int) -> bool:
    return _delete_some(session, played_by(player_id) & ~SavedGame.online)


def delete_some_in_room(session: Session, room_id: int) -> bool:
    return _delete_some(session, SavedGame.contest_id.in_(select(Round.contest_id).filter_by(room_id=room_id)))


def _delete_some(session: Session, which: ColumnElement[bool]) -> bool:
    """Whether there were any."""
    found = select(SavedGame.id, SavedGame.last_ply).where(which)
    ids: list[int] = []
    moves = 0
    for id, last_ply in session.execute(found.limit(_MOST_GAMES_DELETED)).all():
        if moves < _MOST_MOVES_DELETED:
            ids.append(id)
            moves += last_ply
    session.execute(delete(SavedGame).where(SavedGame.id.in_(ids)))
    return bool(ids)


def some_online_slugs(session: Session, player_id: int, game_names: Sequence[str]) -> Sequence[str]:
    own = select(SavedGame.slug).join(Seat).where(Seat.player_id == player_id, SavedGame.online)
    return session.scalars(own.where(SavedGame.game_name.in_(game_names)).limit(_MOST_GAMES_DELETED)).all()


def has_running_clock(session: Session) -> bool:
    return session.scalar(select(SavedGame.id).where(SavedGame.deadline.is_not(None)).limit(1)) is not None


def overdue(session: Session, site_time: int) -> Sequence[str]:
    return session.scalars(select(SavedGame.slug).where(SavedGame.deadline <= site_time)).all()


def moves(session: Session, game_id: int, first: int, last: int) -> list[MoveRow]:
    rows = session.connection().execute(_MOVES, {"game_id": game_id, "first": first, "last": last})
    return list(map(MoveRow._make, rows.all()))


def add_moves(session: Session, game: SavedGame, moves: Sequence[MoveRow]) -> None:
    session.connection().execute(_ADD_MOVE, [move._asdict() | {"game_id": game.id} for move in moves])


def replace_move(session: Session, game: SavedGame, move: MoveRow) -> None:
    stored = update(Move).filter_by(game_id=game.id, ply=move.ply)
    session.connection().execute(stored.values(state=move.state, event=move.event))


def times_reached(session: Session, game: SavedGame, state: str) -> int:
    return session.scalars(_TIMES_REACHED, {"game_id": game.id, "last": game.ply, "state": state}).one()


def drop_undone_moves(session: Session, game: SavedGame) -> None:
    session.execute(delete(Move).where(Move.game_id == game.id, Move.ply > game.ply))


def size_of_moves(session: Session, game: SavedGame) -> int:
    length = func.length(Move.text) + func.length(Move.state) + func.length(Move.event)
    return int(session.scalars(select(func.sum(length)).where(Move.game_id == game.id, Move.ply <= game.ply)).one())


def copy_moves(session: Session, source: SavedGame, target: SavedGame) -> None:
    columns = (Move.ply, Move.text, Move.state, Move.event, Move.played_at)
    rows = select(literal(target.id), *columns).where(Move.game_id == source.id, Move.ply <= source.ply)
    session.execute(insert(Move).from_select([Move.game_id, *columns], rows))


def abandoned(session: Session, before: int) -> Sequence[int]:
    """Games with no ranked result whose players are all guests who have not played since `before`."""
    recent = select(Seat.player_id).join(SavedGame).where(SavedGame.updated_at >= before)
    is_no_guest = Player.account_name.is_not(None) | Player.id.in_(select(Pupil.player_id))
    present = select(Player.id).where(is_no_guest | Player.id.in_(recent))
    ranked = (SavedGame.status == Status.OVER) & SavedGame.leaderboard.is_not(None) & SavedGame.unranked.is_(None)
    ranked &= SavedGame.score.is_not(None) | SavedGame.online
    kept = select(Seat.game_id).where(Seat.player_id.in_(present))
    return session.scalars(
        select(SavedGame.id).where(SavedGame.updated_at < before, ~ranked, SavedGame.id.not_in(kept))
    ).all()


def delete_some_unless_played(session: Session, ids: Sequence[int], since: int) -> bool:
    return _delete_some(session, SavedGame.id.in_(ids) & (SavedGame.updated_at < since))
