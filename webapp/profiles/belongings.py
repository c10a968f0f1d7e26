"""What a player has. Every question that would move or delete a player is built from this."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from webapp.matches import queries
from webapp.players.lookup import find_player
from webapp.rooms import listing
from webapp.rooms.listing import Summary
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import LevelState, Owner, Player, PublishedLevel, StarTotal


@dataclass(frozen=True)
class Belongings:
    games: int = 0
    stars: int = 0
    seats: int = 0
    rooms: int = 0  # that they host
    classes: int = 0
    levels: int = 0
    hosted_alone: Sequence[Summary] = ()  # which would be deleted with the player
    is_last_owner: bool = False


def of_token(site: Site, token: str) -> Belongings:
    with site.database.read() as session:
        player = find_player(session, token)
        return of_player(session, player) if player else Belongings()


def of_player(session: Session, player: Player) -> Belongings:
    hosted = listing.hosted_by(session, player)
    negated_stars = session.scalar(select(func.sum(StarTotal.sort_key)).filter_by(player_id=player.id))
    listed_levels = (
        select(func.count()).select_from(PublishedLevel).filter_by(maker_id=player.id, state=LevelState.LISTED)
    )
    return Belongings(
        games=queries.count_of_player(session, player.id),
        stars=-int(negated_stars or 0),
        seats=len(listing.joined_by(session, player)),
        rooms=sum(not room.row.is_class for room in hosted),
        classes=sum(room.row.is_class for room in hosted),
        levels=session.scalars(listed_levels).one(),
        hosted_alone=[room for room in hosted if room.hosts == 1],
        is_last_owner=list(session.scalars(select(Owner.player_id))) == [player.id],
    )
