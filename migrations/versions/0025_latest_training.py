"""An index for the latest tries in training, which the home page reads"""

from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_index("ix_training_try_tried_at", "training_try", ["tried_at"])
