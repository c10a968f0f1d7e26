"""Rooms"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _owner(table: str, **options: bool) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(f"{table}_id", _ID, key, nullable=False, **options)  # type: ignore[arg-type]


def _required(kind: sa.types.TypeEngine[object] | type, *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("contest", sa.Column("options", sa.JSON()))
    op.add_column("game", sa.Column("stage", sa.BigInteger()))
    op.add_column("receipt", sa.Column("room", sa.Text()))
    op.create_index("ix_game_contest_id", "game", ["contest_id"])
    op.create_table(
        "room",
        sa.Column("id", _ID, primary_key=True),
        sa.Column("slug", sa.Text(), nullable=False, unique=True),
        sa.Column("code", sa.Text(), unique=True),
        sa.Column("host_link", sa.Text()),
        *_required(sa.Text, "title"),
        *_required(sa.Boolean, "locked", "generated_names_only", "top_five_only"),
        *_required(sa.BigInteger, "created_at", "active_at"),
    )
    op.create_table("host", _owner("room", primary_key=True), _owner("player", primary_key=True, index=True))
    op.create_table(
        "member",
        sa.Column("id", _ID, primary_key=True),
        _owner("room"),
        _owner("player", index=True),
        *_required(sa.Text, "name", "name_key", "generated_name"),
        *_required(sa.Boolean, "removed"),
        *_required(sa.BigInteger, "joined_at", "seen_at", "returned_at"),
        sa.UniqueConstraint("room_id", "player_id"),
    )
    op.create_table(
        "round",
        sa.Column("id", _ID, primary_key=True),
        _owner("room"),
        _owner("contest", unique=True),
        sa.Column("phase", sa.Text(), nullable=False, index=True),
        *_required(sa.BigInteger, "number", "starts_at", "ends_at"),
        sa.UniqueConstraint("room_id", "number"),
    )
    op.create_table(
        "round_result",
        _owner("round", primary_key=True),
        _owner("member", primary_key=True, index=True),
        *_required(sa.BigInteger, "score", "tiebreak", "moved_at"),
        *_required(sa.Boolean, "playing", "without_gravity"),
    )
    op.create_table(
        "seek", _owner("game", primary_key=True), *_required(sa.Text, "clock"), *_required(sa.BigInteger, "seen_at")
    )
