"""Queries about the overall ranking by stars. Whoever reached a sum first is ahead."""

from collections.abc import Sequence

from sqlalchemy import func, literal, select, tuple_
from sqlalchemy.orm import Session

from webapp.store.models import Player, StarTotal

_ORDER = (StarTotal.sort_key, StarTotal.achieved_at, StarTotal.player_id)


def find(session: Session, player_id: int, game_name: str) -> StarTotal | None:
    return session.get(StarTotal, (player_id, game_name))


def top(session: Session, game_name: str, limit: int) -> Sequence[tuple[StarTotal, Player]]:
    query = select(StarTotal, Player).join(Player).where(StarTotal.game_name == game_name, ~Player.hidden)
    return session.execute(query.order_by(*_ORDER).limit(limit)).all()


def count_ahead(session: Session, total: StarTotal, at_most: int) -> int:
    own = tuple_(*(literal(getattr(total, column.key), column.type) for column in _ORDER))
    ahead = select(literal(1)).join_from(StarTotal, Player)
    ahead = ahead.where(StarTotal.game_name == total.game_name, tuple_(*_ORDER) < own, ~Player.hidden)
    return session.scalars(select(func.count()).select_from(ahead.limit(at_most).subquery())).one()
