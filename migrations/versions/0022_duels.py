"""Duels, with two people's running score"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

_Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_NUMBERS = ("updated_at", "handicap", "offered_at", "host_wins", "guest_wins", "wins_in_a_row", "meetings")


def upgrade() -> None:
    op.add_column("receipt", sa.Column("duel", sa.Text()))
    op.create_table(
        "duel",
        sa.Column("id", _Serial, primary_key=True),
        sa.Column("slug", sa.Text(), nullable=False, unique=True),
        sa.Column("game_name", sa.Text(), nullable=False),
        sa.Column("host_id", _Serial, sa.ForeignKey("player.id", ondelete="CASCADE"), nullable=False),
        sa.Column("guest_id", _Serial, sa.ForeignKey("player.id", ondelete="CASCADE")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("is_replaced", "is_live")),
        *(sa.Column(name, sa.JSON(), nullable=False) for name in ("options", "problems")),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in _NUMBERS),
        *(sa.Column(name, sa.BigInteger()) for name in ("offered_by", "winner_id")),
        *(sa.Column(name, sa.Text()) for name in ("host_match", "guest_match")),
    )
    op.create_index("ix_duel_host_id", "duel", ["host_id"])
    op.create_index("ix_duel_guest_id", "duel", ["guest_id"])
