"""Training, with its ratings of players and puzzles, and runs"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

_Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _key(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name in names]


def _owner(table: str, *, primary_key: bool = True) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", _Serial, key, nullable=False, primary_key=primary_key)


def _slug() -> sa.Column[Any]:
    return sa.Column("slug", sa.Text(), nullable=False, unique=True)


def upgrade() -> None:
    op.create_table(
        "puzzle_rating",
        *_key(sa.Text(), "game_name", "puzzle"),
        *_required(sa.Text(), "themes"),
        *_required(sa.Double(), "rating", "deviation", "volatility"),
    )
    op.create_index("ix_puzzle_rating_order", "puzzle_rating", ["game_name", "rating"])
    op.create_table(
        "training_try",
        _owner("player"),
        *_key(sa.Text(), "game_name"),
        *_key(sa.BigInteger(), "number"),
        *_required(sa.Text(), "puzzle"),
        sa.Column("theme", sa.Text()),
        _slug(),
        sa.Column("is_success", sa.Boolean()),
        *_required(sa.Double(), "rating", "deviation", "volatility"),
        *_required(sa.BigInteger(), "change", "tried_at"),
    )
    op.create_index("ix_training_try_puzzle", "training_try", ["player_id", "game_name", "puzzle"], unique=True)
    op.create_table(
        "run",
        sa.Column("id", _Serial, primary_key=True),
        _slug(),
        _owner("player", primary_key=False),
        *_required(sa.Text(), "game_name", "week"),
        *_required(sa.BigInteger(), "started_at", "ends_at"),
        *_required(sa.Boolean(), "is_over"),
    )
    op.create_index("ix_run_player_id", "run", ["player_id", "game_name", "id"])
    op.create_table(
        "rung",
        _owner("run"),
        *_key(sa.BigInteger(), "number"),
        *_required(sa.Text(), "puzzle"),
        _slug(),
        sa.Column("points", sa.BigInteger()),
    )
    op.create_table(
        "best_run",
        _owner("player"),
        *_key(sa.Text(), "game_name", "period"),
        *_required(sa.BigInteger(), "sort_key", "achieved_at"),
    )
    op.create_index("ix_best_run_order", "best_run", ["game_name", "period", "sort_key", "achieved_at", "player_id"])
    op.create_index("ix_best_run_achieved_at", "best_run", ["achieved_at"])
