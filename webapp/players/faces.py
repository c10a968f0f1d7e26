"""How a player is shown at their own device: a small picture, and the name that they know themselves by."""

from dataclasses import dataclass

from sqlalchemy import select

from webapp.players import names, receipts
from webapp.players.identity import enrol
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor, tag_of
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Member, Player, Room

PICTURES = tuple(animal.lower() for animal in names.ANIMALS)


@dataclass(frozen=True)
class Face:
    tag: str
    picture: str
    name: str  # which may come from a roster or a room, and so is not for others
    public_name: str


def own_face(site: Site, visitor: Visitor) -> Face | None:
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return face_of(site, session, player) if player else None


def face_of(site: Site, session: Session, player: Player) -> Face:
    generated_only = site.choices.current.generated_names_only
    public_name = player.generated_name if generated_only else player.name
    name_in_room = None if player.named else _name_in_a_room(session, player, roster_only=generated_only)
    return Face(tag_of(player.token), picture_of(player), name_in_room or public_name, public_name)


def picture_of(player: Player) -> str:
    """Until a player chooses one, it is the animal of their made-up name."""
    return player.face or player.generated_name.partition("-")[0].lower()


def choose(site: Site, visitor: Visitor, picture: str) -> None:
    with receipts.once(site, visitor) as session:
        enrol(site, session, visitor).face = picture


def _name_in_a_room(session: Session, player: Player, *, roster_only: bool) -> str | None:
    is_shown = Member.on_roster if roster_only else Member.on_roster | ~Room.generated_names_only
    query = select(Member.name).join(Room).where(Member.player_id == player.id, is_shown)
    return session.scalar(query.order_by(Member.on_roster.desc(), Member.id.desc()).limit(1))
