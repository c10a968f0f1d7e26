"""The address of each player's page, each player's sum of stars, and the site's time zone"""

import secrets
from collections import Counter

import sqlalchemy as sa
from alembic import op

from webapp.games.rush_hour.library import cards

revision = "0006"
down_revision = "0005"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_slugs()
    _add_star_totals()
    # A site that has been played on keeps the UTC days that its streaks were counted in.
    op.execute("INSERT INTO setting (name, value) SELECT 'time_zone', 'UTC' WHERE EXISTS (SELECT 1 FROM player)")


def _add_slugs() -> None:
    connection = op.get_bind()
    op.add_column("player", sa.Column("slug", sa.Text()))
    slugs = [{"id": id, "slug": secrets.token_hex(6)} for id in connection.scalars(sa.text("SELECT id FROM player"))]
    if slugs:
        connection.execute(sa.text("UPDATE player SET slug = :slug WHERE id = :id"), slugs)
    with op.batch_alter_table("player") as player:
        player.alter_column("slug", nullable=False)
    op.create_index("ix_player_slug", "player", ["slug"], unique=True)


def _add_star_totals() -> None:
    star_total = op.create_table(
        "star_total",
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game_name", sa.Text(), primary_key=True),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("achieved_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_star_total_order", "star_total", ["game_name", "sort_key", "achieved_at", "player_id"])
    connection = op.get_bind()
    stars: Counter[int] = Counter()
    cleared = sa.text("SELECT player_id, leaderboard, score FROM progress WHERE game_name = 'rush-hour'")
    for player_id, level, moves in connection.execute(cleared):
        if level in cards():
            stars[player_id] += cards()[level].stars(moves)
    # When a star was earned was not kept, so the player's latest ranked result stands in for it.
    latest = sa.text("SELECT player_id, max(achieved_at) FROM best WHERE game_name = 'rush-hour' GROUP BY player_id")
    times: dict[int, int] = dict(connection.execute(latest).all())
    joined: dict[int, int] = dict(connection.execute(sa.text("SELECT id, created_at FROM player")).all())
    op.bulk_insert(
        star_total,
        [
            {"player_id": id, "game_name": "rush-hour", "sort_key": -total, "achieved_at": times.get(id, joined[id])}
            for id, total in stars.items()
        ],
    )
