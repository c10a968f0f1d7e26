"""Queries about rooms, their members and their rounds."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import Session

from webapp.store.models import Contest, Host, Member, Phase, Player, Room, Round, RoundResult, SavedGame
from webapp.store.sql import insert_into

_TALLY = ("score", "tiebreak", "moved_at", "playing", "without_gravity")
_LIVE = Round.phase != Phase.OVER
_VISITOR = select(Player.id).where(Player.token == bindparam("token")).scalar_subquery()
_ROLE = select(
    select(Host.room_id).where(Host.room_id == Round.room_id, Host.player_id == _VISITOR).exists(),
    select(Member.id).where(Member.room_id == Round.room_id, Member.player_id == _VISITOR, ~Member.removed).exists(),
).where(Round.contest_id == bindparam("contest_id"))

# Every member's page asks these every few seconds.
_BY_SLUG = select(Room).where(Room.slug == bindparam("slug"))
_MEMBER = select(Member).where(Member.room_id == bindparam("room_id"), Member.player_id == _VISITOR)
_LATEST_ROUND = select(Round).where(Round.room_id == bindparam("room_id")).order_by(Round.number.desc()).limit(1)
_SCORES = (
    select(RoundResult.round_id, RoundResult.member_id, RoundResult.score, RoundResult.tiebreak)
    .join(Member)
    .where(RoundResult.round_id.in_(bindparam("round_ids")), ~Member.removed)
)


def find(session: Session, slug: str, *, lock: bool = False) -> Room | None:
    """A room is locked before any player."""
    return session.scalar(_BY_SLUG.with_for_update(key_share=True) if lock else _BY_SLUG, {"slug": slug})


def slug_with_code(session: Session, code: str) -> str | None:
    return session.scalar(select(Room.slug).filter_by(code=code))


def is_host(session: Session, room: Room, token: str) -> bool:
    query = select(Host.room_id).where(Host.room_id == room.id, Host.player_id == _VISITOR)
    return session.scalar(query, {"token": token}) is not None


def open_and_hosted_by(session: Session, player: Player, limit: int) -> Sequence[Room]:
    """The last used first."""
    query = select(Room).join(Host).where(Host.player_id == player.id, Room.code.is_not(None))
    return session.scalars(query.order_by(Room.active_at.desc()).limit(limit)).all()


def role_in_round(session: Session, contest_id: int, token: str) -> tuple[bool, bool]:
    """Whether the player hosts the round's room, and whether they are a member of it."""
    found = session.connection().execute(_ROLE, {"contest_id": contest_id, "token": token}).first()
    return (bool(found[0]), bool(found[1])) if found else (False, False)


def member(session: Session, room: Room, token: str) -> Member | None:
    return session.scalar(_MEMBER, {"room_id": room.id, "token": token})


def members(session: Session, room_id: int) -> Sequence[Member]:
    """In the order that they joined, the removed ones too."""
    return session.scalars(select(Member).filter_by(room_id=room_id).order_by(Member.id)).all()


def memberships(session: Session, player: Player) -> Sequence[Member]:
    return session.scalars(select(Member).filter_by(player_id=player.id)).all()


def slugs_joined_by(session: Session, player: Player) -> Sequence[str]:
    """Even if they have been removed, since they may be let back."""
    return session.scalars(select(Room.slug).join(Member).where(Member.player_id == player.id)).all()


def members_in_contest(session: Session, contest_id: int, player_ids: Collection[int]) -> Sequence[tuple[Member, Room]]:
    query = select(Member, Room).join(Room).join(Round).where(Round.contest_id == contest_id)
    return session.execute(query.where(Member.player_id.in_(player_ids))).all()


def mark_seen(session: Session, member_ids: Collection[int], now: int) -> None:
    # A row that someone else holds is left for the next time, so this waits for nobody and cannot deadlock.
    free = select(Member.id).where(Member.id.in_(member_ids)).with_for_update(key_share=True, skip_locked=True)
    session.execute(update(Member).where(Member.id.in_(free)).values(seen_at=now))


def rounds(session: Session, room: Room) -> Sequence[Round]:
    return session.scalars(select(Round).filter_by(room_id=room.id).order_by(Round.number)).all()


def latest_round(session: Session, room: Room) -> Round | None:
    return session.scalar(_LATEST_ROUND, {"room_id": room.id})


def with_live_round(session: Session) -> Sequence[str]:
    live = Round.phase.in_([phase for phase in Phase if phase is not Phase.OVER])
    return session.scalars(select(Room.slug).join(Round).where(live)).all()


def live_contests_of(session: Session, token: str) -> Sequence[Contest]:
    """Those of the rounds that are under way in the player's rooms."""
    own_rooms = select(Member.room_id).where(Member.player_id == _VISITOR, ~Member.removed)
    query = select(Contest).join(Round).where(_LIVE, Round.room_id.in_(own_rooms))
    return session.scalars(query, {"token": token}).all()


def member_ids_by_player(session: Session, room_id: int) -> dict[int, int]:
    return dict(session.execute(select(Member.player_id, Member.id).filter_by(room_id=room_id)).all())


def stored_tallies(session: Session, round: Round) -> dict[int, tuple[int, int, int, bool, bool]]:
    """By member."""
    query = select(RoundResult.member_id, *(RoundResult.__table__.c[name] for name in _TALLY))
    return {row[0]: tuple(row[1:]) for row in session.execute(query.filter_by(round_id=round.id))}


def write_results(session: Session, round: Round, by_member: Mapping[int, Mapping[str, object]]) -> None:
    statement = insert_into(session, RoundResult)
    statement = statement.on_conflict_do_update(
        index_elements=[RoundResult.round_id, RoundResult.member_id],
        set_={name: statement.excluded[name] for name in _TALLY},
    )
    rows = [{"round_id": round.id, "member_id": id, **values} for id, values in by_member.items()]
    session.connection().execute(statement, rows)


def scores(session: Session, round_ids: Collection[int]) -> Sequence[tuple[int, int, int, int]]:
    """Round, member, score and tie-break, for members who have not been removed."""
    return session.execute(_SCORES, {"round_ids": list(round_ids)}).all()


def results_of(session: Session, member: Member) -> Sequence[tuple[int, RoundResult]]:
    """Each with its round's number."""
    query = select(Round.number, RoundResult).join_from(RoundResult, Round).where(RoundResult.member_id == member.id)
    return session.execute(query.order_by(Round.number)).all()


def delete_with_contests(session: Session, room: Room) -> None:
    contest_ids = session.scalars(select(Round.contest_id).filter_by(room_id=room.id)).all()
    session.execute(delete(SavedGame).where(SavedGame.contest_id.in_(contest_ids)))
    session.execute(delete(Contest).where(Contest.id.in_(contest_ids)))
    session.execute(delete(Room).filter_by(id=room.id))
