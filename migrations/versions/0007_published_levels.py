"""Levels that players have published, and who has played each"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "published_level",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("slug", sa.Text(), nullable=False, unique=True),
        sa.Column("game_name", sa.Text(), nullable=False),
        sa.Column("maker_id", _ID, sa.ForeignKey("player.id", ondelete="SET NULL")),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("shortest", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("players", sa.BigInteger(), nullable=False),
        sa.Column("clears", sa.BigInteger(), nullable=False),
        sa.Column("published_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_published_level_newest", "published_level", ["game_name", "state", "id"])
    op.create_index("ix_published_level_most_played", "published_level", ["game_name", "state", "players", "id"])
    op.create_index("ix_published_level_hardest", "published_level", ["game_name", "state", "shortest", "id"])
    op.create_index("ix_published_level_maker", "published_level", ["maker_id", "game_name", "id"])
    op.create_index("ix_published_level_problem", "published_level", ["problem", "game_name"])
    op.create_table(
        "level_play",
        sa.Column("level_id", _ID, sa.ForeignKey("published_level.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("fewest_moves", sa.BigInteger()),
        sa.Column("cleared_at", sa.BigInteger()),
    )
    op.create_index("ix_level_play_clears", "level_play", ["level_id", "cleared_at", "player_id"])
    op.create_index("ix_level_play_player_id", "level_play", ["player_id"])
