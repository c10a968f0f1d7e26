"""The week's table, and an index for today's results"""

from datetime import date, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

_COUNT = """
    INSERT INTO week_total (player_id, week, sort_key, achieved_at)
    SELECT player_id, :week, -count(*), max(completed_at) FROM entrant JOIN contest ON contest.id = contest_id
    WHERE kind = 'daily' AND label >= :week AND completed_at IS NOT NULL
    GROUP BY player_id
"""


def upgrade() -> None:
    op.create_index("ix_best_achieved_at", "best", ["achieved_at"])
    op.create_table(
        "week_total",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("week", sa.Text(), nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("achieved_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_week_total_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", name="pk_week_total"),
    )
    op.create_index("ix_week_total_order", "week_total", ["week", "sort_key", "achieved_at", "player_id"])

    connection = op.get_bind()
    if latest := connection.scalar(sa.text("SELECT max(label) FROM contest WHERE kind = 'daily'")):
        day = date.fromisoformat(latest)
        connection.execute(sa.text(_COUNT), {"week": str(day - timedelta(day.weekday()))})
