"""Assignments, and each member's tries at their tasks"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("room", sa.Column("last_assignment", sa.BigInteger(), nullable=False, server_default="0"))
    op.create_table(
        "assignment",
        sa.Column("id", _Serial, primary_key=True),
        sa.Column("room_id", _Serial, sa.ForeignKey("room.id", ondelete="CASCADE"), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("hour", sa.BigInteger()),
        sa.Column("tasks", sa.JSON(), nullable=False),
        sa.Column("due", sa.Date()),
        sa.Column("member_ids", sa.JSON()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.UniqueConstraint("room_id", "number"),
    )
    op.create_table(
        "task_try",
        sa.Column("id", _Serial, primary_key=True),
        sa.Column("assignment_id", _Serial, sa.ForeignKey("assignment.id", ondelete="CASCADE"), nullable=False),
        sa.Column("member_id", _Serial, sa.ForeignKey("member.id", ondelete="CASCADE"), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("slug", sa.Text(), unique=True),
        sa.Column("hints", sa.BigInteger(), nullable=False),
        sa.Column("begun_at", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.BigInteger()) for name in ("ended_at", "time", "moves", "stars")),
    )
    op.create_index("ix_task_try_assignment_id", "task_try", ["assignment_id", "member_id", "task"])
    op.create_index("ix_task_try_member_id", "task_try", ["member_id"])
