"""Finds the room behind a round's contest or match, and the rounds that a player is in."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import bindparam, select

from webapp.contests import arena
from webapp.errors import NotFound
from webapp.matches.kind import Standing
from webapp.matches.transactions import reading
from webapp.players.visitor import Visitor
from webapp.rooms.room import IS_LIVE, VISITOR_ID
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest, Host, Member, Room, Round, RoundResult

_MOST_ROOMS_FOLLOWED = 3  # by one page
_ROUND = select(Round, Room).join_from(Round, Room).where(Round.contest_id == bindparam("contest_id"))
_IS_VISITORS_SEAT = (Member.room_id == Round.room_id) & (Member.player_id == VISITOR_ID) & ~Member.removed
_IN_KANA_ROOM = (
    select(Member.id)
    .join(Room)
    .where(Member.player_id == VISITOR_ID, ~Member.removed, Room.kana, Room.is_class | Room.code.is_not(None))
    .where(~select(Host.room_id).where(Host.room_id == Room.id, Host.player_id == Member.player_id).exists())
    .limit(1)
)
_ROLE = (
    select(
        Contest.closes_at,
        Round.paused_at.is_not(None),
        select(Host.room_id).where(Host.room_id == Round.room_id, Host.player_id == VISITOR_ID).exists(),
        Member.id.is_not(None),
        RoundResult.rank,
        Round.entrants,
        RoundResult.score,
        Round.goal,
        Round.total_score,
    )
    .outerjoin_from(Contest, Round)
    .outerjoin(Member, _IS_VISITORS_SEAT)
    .outerjoin(RoundResult, (RoundResult.round_id == Round.id) & (RoundResult.member_id == Member.id))
    .where(Contest.id == bindparam("contest_id"))
)


_OPEN_SEATS = (
    select(Room, Member)
    .join_from(Member, Room)
    .where(Member.player_id == VISITOR_ID, ~Member.removed, Room.code.is_not(None))
    .order_by(Room.active_at.desc())
    .limit(_MOST_ROOMS_FOLLOWED)
)


class Role(NamedTuple):
    """This is all that a move needs to know of its round, so that one query will do."""

    closes_at: int
    is_paused: bool
    is_host: bool
    is_member: bool
    standing: Standing | None


def round_of(session: Session, contest: Contest) -> tuple[Round, Room]:
    round, room = session.execute(_ROUND, {"contest_id": contest.id}).one()
    return round, room


def room_of(session: Session, contest: Contest) -> Room:
    _round, room = round_of(session, contest)
    return room


def role_in_round(session: Session, contest_id: int, token: str) -> Role:
    found = session.connection().execute(_ROLE, {"contest_id": contest_id, "token": token}).one()
    closes_at, is_paused, is_host, is_member, rank, entrants, score, goal, total_score = found
    standing = Standing(rank, entrants, score, goal, total_score) if rank else None
    return Role(closes_at, is_paused, is_host, is_member, standing)


def members_in_contest(session: Session, contest_id: int, player_ids: Collection[int]) -> Sequence[tuple[Member, Room]]:
    query = select(Member, Room).join(Room).join(Round).where(Round.contest_id == contest_id)
    return session.execute(query.where(Member.player_id.in_(player_ids))).all()


def live_contests_of(session: Session, token: str) -> Sequence[Contest]:
    """Returns the contests of the rounds that are under way in the player's rooms."""
    own_rooms = select(Member.room_id).where(Member.player_id == VISITOR_ID, ~Member.removed)
    query = select(Contest).join(Round).where(IS_LIVE, Round.room_id.in_(own_rooms))
    return session.scalars(query, {"token": token}).all()


def seats_in_open_rooms(session: Session, token: str) -> Sequence[tuple[Room, Member]]:
    """Returns the player's seats in the few open rooms that were used last."""
    return session.execute(_OPEN_SEATS, {"token": token}).all()


def room_to_follow(site: Site, visitor: Visitor, slug: str) -> str | None:
    """Returns the slug of the match's room. A game against the CPU follows the arena in which its player waits."""
    with suppress(NotFound), reading(site, visitor, slug) as match:
        if match.kind.is_in_room and (contest := match.contest):
            return room_of(match.session, contest).slug
        if match.player and match.bots:
            for contest in live_contests_of(match.session, visitor.token):
                if contest.kind == arena.KIND and contest.game_name == match.game.name:
                    return room_of(match.session, contest).slug
    return None


def is_in_kana_room(site: Site, visitor: Visitor) -> bool:
    """A class counts at any time, since its pupils play at home too. Any other room counts while it is open."""
    with site.database.read() as session:
        return session.connection().scalar(_IN_KANA_ROOM, {"token": visitor.token}) is not None
