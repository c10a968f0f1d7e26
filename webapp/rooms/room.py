"""A room, opened for one visitor inside one transaction."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import bindparam, select
from werkzeug.utils import cached_property

from webapp.errors import Forbidden, NoSuchRoom
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.players import receipts
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Host, Member, Phase, Player, Room, Round

_SLUG = re.compile("[0-9A-Za-z]{1,32}")
VISITOR_ID = select(Player.id).where(Player.token == bindparam("token")).scalar_subquery()
_LIVE_PHASES = [phase for phase in Phase if phase not in (Phase.OVER, Phase.DISCARDED)]
IS_LIVE = Round.phase.in_(_LIVE_PHASES)  # a list, for which the index is used

# These are built once, since every member's page asks them.
_BY_SLUG = select(Room).where(Room.slug == bindparam("slug"))
_MEMBER = select(Member).where(Member.room_id == bindparam("room_id"), Member.player_id == VISITOR_ID)
_LATEST_ROUND = (
    select(Round)
    .where(Round.room_id == bindparam("room_id"), Round.phase != Phase.DISCARDED)
    .order_by(Round.number.desc())
    .limit(1)
)
_EARLIER_ROUND = _LATEST_ROUND.where(Round.number < bindparam("number"))
_MEMBERS = select(Member).where(Member.room_id == bindparam("room_id")).order_by(Member.id)


class OpenRoom:
    def __init__(self, site: Site, session: Session, row: Room, visitor: Visitor) -> None:
        self.site, self.session, self.row, self.visitor = site, session, row, visitor
        self.now = site.now()

    @cached_property
    def is_host(self) -> bool:
        query = select(Host.room_id).where(Host.room_id == self.row.id, Host.player_id == VISITOR_ID)
        return self.session.scalar(query, {"token": self.visitor.token}) is not None

    @cached_property
    def membership(self) -> Member | None:
        """Returns the visitor's seat, even if they have been removed."""
        return self.member_with_token(self.visitor.token)

    @cached_property
    def latest_round(self) -> Round | None:
        """Returns the latest round that has not been discarded."""
        return self.session.scalar(_LATEST_ROUND, {"room_id": self.row.id})

    @property
    def live_round(self) -> Round | None:
        return self.latest_round if self.latest_round and self.latest_round.phase in _LIVE_PHASES else None

    @property
    def last_finished_round(self) -> Round | None:
        if not self.live_round:
            return self.latest_round
        return self.session.scalar(_EARLIER_ROUND, {"room_id": self.row.id, "number": self.live_round.number})

    @property
    def is_open(self) -> bool:
        return self.row.code is not None

    @property
    def is_paused(self) -> bool:
        return self.row.paused_at is not None

    def forget_latest_round(self) -> None:
        vars(self).pop("latest_round", None)

    def member_with_token(self, token: str) -> Member | None:
        return self.session.scalar(_MEMBER, {"room_id": self.row.id, "token": token})

    def all_members(self) -> Sequence[Member]:
        """Returns the members in the order that they joined, with those who have been removed."""
        return self.session.scalars(_MEMBERS, {"room_id": self.row.id}).all()

    def members(self) -> list[Member]:
        """Returns the members in the order that they joined, without those who have been removed."""
        return [member for member in self.all_members() if not member.removed]

    def require_host(self) -> None:
        if not self.is_host:
            raise Forbidden("Only the room's host can do that.")

    def require_no_round(self) -> None:
        if self.live_round:
            raise Illegal("A round is being played. End it first.")

    def require_member(self) -> Member:
        if not self.membership or self.membership.removed:
            raise self.why_shut_out()
        return self.membership

    def why_shut_out(self) -> Forbidden:
        """Returns what to tell a visitor who has no seat, or who has been removed."""
        if self.row.is_class:
            return Forbidden("This is a class. Scan its code, and tap your name.")
        if not self.membership or self.membership.has_left:
            return Forbidden("Only a room's members can see it. Join it with its code.")
        return Forbidden("The host has removed you from this room.")

    def tell_host(self) -> None:
        self._publish()

    def tell(self, *members: Member, with_host: bool = True) -> None:
        names = [topics.of_member(self.row.slug, member.id) for member in members]
        self._publish(*names, with_host=with_host)

    def tell_everyone(self) -> None:
        """Every member's page then asks again, so this is for a change of phase and never for a move."""
        ids = self.session.scalars(select(Member.id).filter_by(room_id=self.row.id))
        self._publish(*(topics.of_member(self.row.slug, id) for id in ids))

    def tell_waiting_boards(self) -> None:
        self._publish(topics.of_start(self.row.slug))

    def tell_waiting_tablets(self) -> None:
        self._publish(topics.of_entry_requests(self.row.slug))

    def _publish(self, *names: str, with_host: bool = True) -> None:
        topics.publish(self.session, [topics.of_room(self.row.slug), *names] if with_host else names, self.now)


@contextmanager
def reading(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenRoom]:
    with site.database.read() as session:
        yield _load(site, session, visitor, slug, lock=False)


@contextmanager
def changing(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenRoom]:
    """The room is locked until the block ends."""
    with receipts.once(site, visitor) as session:
        receipts.note(session, visitor, room=slug)
        yield _load(site, session, visitor, slug, lock=True)


def _load(site: Site, session: Session, visitor: Visitor, slug: str, *, lock: bool) -> OpenRoom:
    query = _BY_SLUG.with_for_update(key_share=True) if lock else _BY_SLUG
    row = session.scalar(query, {"slug": slug}) if _SLUG.fullmatch(slug) else None
    if not row:
        raise NoSuchRoom("This room does not exist, or has been deleted.")
    return OpenRoom(site, session, row, visitor)
