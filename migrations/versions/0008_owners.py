"""The site's owners, the log of their acts, and the players whom they have hidden or renamed"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "owner", sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    )
    op.create_table(
        "hiding",
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("was_hidden", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "former_name",
        sa.Column("account_name", sa.Text(), primary_key=True),
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), nullable=False, index=True),
    )
    op.create_table(
        "act",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="SET NULL"), index=True),
        sa.Column("owner_id", _ID, sa.ForeignKey("player.id", ondelete="SET NULL"), index=True),
        sa.Column("owner_name", sa.Text()),
        sa.Column("done_at", sa.BigInteger(), nullable=False, index=True),
    )
