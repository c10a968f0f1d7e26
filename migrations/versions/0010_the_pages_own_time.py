"""A game's time as its player's page measured it"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("game", sa.Column("page_elapsed", sa.BigInteger(), nullable=False, server_default="0"))
