"""Places, points and totals, which earlier releases worked out for each viewer, and what the host's screen shows"""

from bisect import bisect_left, bisect_right

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def _table(name: str, *numbers: str) -> sa.TableClause:
    return sa.table(name, *(sa.column(number, sa.BigInteger) for number in numbers))


member = _table("member", "id", "room_id", "points", "rank")
member.append_column(sa.column("removed", sa.Boolean))
round = _table("round", "id", "room_id", "number", "entrants")
round.append_column(sa.column("phase", sa.Text))
result = _table("round_result", "round_id", "member_id", "score", "tiebreak", "rank", "points")


def upgrade() -> None:
    for table, name, default in (
        ("member", "points", "0"),
        ("member", "rank", "1"),
        ("round", "entrants", "0"),
        ("round", "boards", "0"),
        ("round_result", "rank", "1"),
        ("round_result", "points", "0"),
    ):
        op.add_column(table, sa.Column(name, sa.BigInteger(), nullable=False, server_default=default))
    op.add_column("member", sa.Column("activity", sa.Text(), nullable=False, server_default="away"))
    op.create_index("ix_member_activity", "member", ["activity", "seen_at"])
    op.drop_column("round_result", "moved_at")
    op.drop_column("round_result", "playing")
    for room_id in op.get_bind().scalars(sa.select(round.c.room_id).distinct()).all():
        _store_standings(room_id)
    _index_seats()


def _index_seats() -> None:
    """A page then finds a player's latest games and online games without reading all their others."""
    op.add_column("seat", sa.Column("online", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE seat SET online = TRUE WHERE game_id IN (SELECT id FROM game WHERE online)")
    op.drop_index("ix_seat_player_id", "seat")
    op.create_index("ix_seat_player_id", "seat", ["player_id", "game_id"])
    is_online = sa.column("online") == sa.true()
    columns = ["online", "player_id", "game_id"]
    op.create_index("ix_seat_online", "seat", columns, sqlite_where=is_online, postgresql_where=is_online)


def _store_standings(room_id: int) -> None:
    connection = op.get_bind()
    is_removed = dict(connection.execute(sa.select(member.c.id, member.c.removed).filter_by(room_id=room_id)).all())
    totals = dict.fromkeys(is_removed, 0)
    last_ranks: dict[int, int] = {}
    rounds = sa.select(round.c.id, round.c.phase).filter_by(room_id=room_id).order_by(round.c.number)
    for round_id, phase in connection.execute(rounds).all():
        places = _store_places(round_id, is_removed, is_over=phase == "over")
        if phase == "over":
            last_ranks = {id: rank for id, (rank, _points) in places.items()}
            for id, (_rank, points) in places.items():
                totals[id] += points

    keys = {id: (-total, last_ranks.get(id, len(totals) + 1)) for id, total in totals.items()}
    order = sorted(key for id, key in keys.items() if not is_removed[id])
    changes = [{"seat": id, "points": totals[id], "rank": bisect_left(order, key) + 1} for id, key in keys.items()]
    if changes:
        connection.execute(member.update().where(member.c.id == sa.bindparam("seat")), changes)


def _store_places(round_id: int, is_removed: dict[int, bool], *, is_over: bool) -> dict[int, tuple[int, int]]:
    """Returns each member's rank and points. A removed member gets those that they would have, and changes nobody's."""
    connection = op.get_bind()
    scores = sa.select(result.c.member_id, result.c.score, result.c.tiebreak).filter_by(round_id=round_id)
    keys = {id: (-score, tiebreak) for id, score, tiebreak in connection.execute(scores)}
    order = sorted(key for id, key in keys.items() if not is_removed[id])
    places = {
        id: (bisect_left(order, key) + 1, 1 + len(order) - bisect_right(order, key) if is_over else 0)
        for id, key in keys.items()
    }
    if places:
        save = result.update().where(result.c.round_id == round_id, result.c.member_id == sa.bindparam("seat"))
        connection.execute(
            save, [{"seat": id, "rank": rank, "points": points} for id, (rank, points) in places.items()]
        )
        connection.execute(round.update().filter_by(id=round_id).values(entrants=len(order)))
    return places
