"""Queries behind an owner's searches. Each list has the newest first."""

from collections.abc import Collection, Sequence

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from webapp.store.models import Best, FormerName, Host, LevelState, Member, Player, PublishedLevel, Room, SavedGame

_PLAYERS = select(Player).order_by(Player.id.desc())


def newest_players(session: Session, limit: int) -> Sequence[Player]:
    return session.scalars(_PLAYERS.limit(limit)).all()


def players_called(session: Session, name: str, key: str) -> Sequence[Player]:
    called = or_(
        Player.name == name,
        Player.account_name == key,
        Player.id.in_(select(FormerName.player_id).filter_by(account_name=key)),
        Player.id.in_(select(Member.player_id).filter_by(generated_name=name)),
        Player.generated_name == name,
    )
    return session.scalars(_PLAYERS.where(called)).all()


def players_partly_called(session: Session, name: str, ids: Collection[int], limit: int) -> Sequence[Player]:
    return session.scalars(
        _PLAYERS.where(Player.name.icontains(name, autoescape=True) | Player.id.in_(ids)).limit(limit)
    ).all()


def chosen_names(session: Session) -> Sequence[tuple[int, str]]:
    """On the site or in a room, each with its player's id."""
    on_the_site = select(Player.id, Player.name).where(Player.named)
    in_rooms = select(Member.player_id, Member.name).where(Member.player_id.is_not(None))
    return session.execute(on_the_site.union(in_rooms)).all()


def results_of(session: Session, player: Player, limit: int) -> Sequence[SavedGame]:
    """The games that stand for the player on leaderboards, but for online ones."""
    query = select(SavedGame).join(Best).where(Best.player_id == player.id, ~SavedGame.online)
    return session.scalars(query.order_by(Best.achieved_at.desc()).limit(limit)).unique().all()


def levels(session: Session, text: str, slug: str, limit: int) -> Sequence[PublishedLevel]:
    """A withdrawn level is among them, while it has a maker who can bring it back."""
    query = select(PublishedLevel).where(PublishedLevel.state != LevelState.REMOVED)
    query = query.where(PublishedLevel.maker_id.is_not(None))
    query = query.where(PublishedLevel.title.icontains(text, autoescape=True) | (PublishedLevel.slug == slug))
    return session.scalars(query.order_by(PublishedLevel.id.desc()).limit(limit)).all()


def rooms(session: Session, text: str, slug_or_code: str, limit: int) -> Sequence[tuple[Room, Player | None]]:
    """Each with one of its hosts."""
    host_id = select(func.min(Host.player_id)).where(Host.room_id == Room.id).correlate(Room).scalar_subquery()
    found = or_(Room.title.icontains(text, autoescape=True), Room.slug == slug_or_code, Room.code == slug_or_code)
    query = select(Room, Player).outerjoin_from(Room, Player, Player.id == host_id).where(found)
    return session.execute(query.order_by(Room.id.desc()).limit(limit)).all()
