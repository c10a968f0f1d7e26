"""Drops the stored reviews of Thud & Tile's lessons, which the bot made without knowing their goals"""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.execute("""
        DELETE FROM study WHERE EXISTS (
            SELECT 1 FROM game
            WHERE game.id = study.game_id AND game.game_name = 'thud-and-tile' AND game.setup LIKE '%"lesson"%'
        )
    """)
