"""A room's pause, and its round's"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("room", sa.Column("paused_at", sa.BigInteger(), nullable=True))
    op.add_column("round", sa.Column("paused_at", sa.BigInteger(), nullable=True))
    op.add_column("round", sa.Column("resumed_at", sa.BigInteger(), nullable=False, server_default="0"))
