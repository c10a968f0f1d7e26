"""Sign-ins, contests and topics"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_sign_ins()
    _add_receipts()


def _player_id(**options: Any) -> sa.Column[int]:
    return sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), nullable=False, **options)


def _text(name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), **{"nullable": False, **options})


def _number(name: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), **{"nullable": False, **options})


def _add_sign_ins() -> None:
    op.create_table(
        "password",
        _player_id(primary_key=True),
        _text("hash"),
        sa.Column("opens_first_cookies", sa.Boolean(), nullable=False),
    )
    op.execute("INSERT INTO password SELECT player_id, password_hash, TRUE FROM sign_in")
    op.drop_table("sign_in")
    op.create_table(
        "password_attempts",
        _player_id(primary_key=True),
        _text("browser", primary_key=True),
        _number("failures"),
        _number("locked_until"),
    )
    op.create_table(
        "sign_in",
        _text("id", primary_key=True),
        _player_id(index=True),
        _text("former_token", nullable=True),
        _number("made_at"),
        sa.Column("ended", sa.Boolean(), nullable=False),
    )


def _add_receipts() -> None:
    op.create_table(
        "receipt",
        _text("id", primary_key=True),
        _text("slug", nullable=True),
        _text("sign_in", nullable=True),
        _number("made_at", index=True),
        sqlite_with_rowid=False,
    )
