"""The week's table: a point for each daily that is completed, in any game, from Monday to Sunday."""

from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select

from webapp.contests import daily, days
from webapp.players.identity import Identity, identity_of
from webapp.rankings.leaderboards import rank_behind
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest, Entrant, Player, WeekTotal

SHOWN = 5


@dataclass(frozen=True)
class Place:
    rank: int | None  # which equal totals share; None past EXACT_RANKS
    identity: Identity
    own: bool
    dailies: int


def recount(site: Site, session: Session, player: Player) -> None:
    """Makes a player's total agree with the dailies that they have completed. The player must be locked."""
    monday = days.this_week(site, session)
    completed = select(func.count(Entrant.completed_at), func.max(Entrant.completed_at)).join_from(Entrant, Contest)
    completed = completed.where(Entrant.player_id == player.id, Contest.kind == daily.KIND, Contest.label >= monday)
    count, last_at = session.execute(completed).one()
    session.execute(delete(WeekTotal).filter_by(player_id=player.id))
    if count:
        total = {"player_id": player.id, "week": monday, "sort_key": -count, "achieved_at": last_at}
        session.execute(insert(WeekTotal).values(total))


def table(site: Site, session: Session, viewer: Player | None) -> list[Place]:
    """Lists the first places, and then the viewer's own if it is further down. Of equals, the earlier comes first."""
    listed = select(WeekTotal.sort_key, Player).join_from(WeekTotal, Player)
    listed = listed.where(WeekTotal.week == days.this_week(site, session), ~Player.hidden)
    in_order = listed.order_by(WeekTotal.sort_key, WeekTotal.achieved_at, WeekTotal.player_id)
    top = session.execute(in_order.limit(SHOWN)).all()
    keys = [sort_key for sort_key, _player in top]
    places = [Place(keys.index(key) + 1, identity_of(player), player is viewer, -key) for key, player in top]
    if not viewer or any(place.own for place in places):
        return places
    if own_key := session.scalar(listed.where(WeekTotal.player_id == viewer.id)):
        rank = rank_behind(session, listed.where(WeekTotal.sort_key < own_key))
        places.append(Place(rank, identity_of(viewer), True, -own_key))
    return places
