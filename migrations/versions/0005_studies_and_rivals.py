"""What the bot has worked out about a game, and the game that another tries to beat"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("game", sa.Column("rival", sa.Text()))
    op.create_index("ix_game_rival", "game", ["rival"])
    op.create_table(
        "study",
        sa.Column("game_id", _ID, sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("findings", sa.Text(), nullable=False),
    )
