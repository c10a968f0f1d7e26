"""A room's teams, and a race's goal for the whole class"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("room", sa.Column("teams", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("member", sa.Column("team", sa.BigInteger(), nullable=True))
    op.add_column("round", sa.Column("team_scores", sa.JSON(), nullable=True))
    op.add_column("round", sa.Column("goal", sa.BigInteger(), nullable=True))
    op.add_column("round", sa.Column("total_score", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("round_result", sa.Column("team", sa.BigInteger(), nullable=True))
