"""Whether a room's members get their pages in kana"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("room", sa.Column("kana", sa.Boolean(), nullable=False, server_default=sa.false()))
