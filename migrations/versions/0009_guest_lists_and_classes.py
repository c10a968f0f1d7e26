"""Each browser's list of guests, stored made-up names, faces, and classes with their pupils"""

from random import Random
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_ANIMALS = ("Tanuki", "Kitsune", "Usagi", "Kuma", "Neko", "Risu", "Kame", "Tsuru", "Iruka", "Rakko", "Hotaru", "Kaeru")


def upgrade() -> None:
    _change_players()
    _change_rooms()
    _add_pupils()


def _change_players() -> None:
    op.add_column("player", sa.Column("generated_name", sa.Text(), nullable=False, server_default=""))
    op.add_column("player", sa.Column("face", sa.Text()))
    op.add_column("player", sa.Column("browser", sa.Text()))
    op.execute("UPDATE player SET generated_name = name WHERE NOT named")
    connection = op.get_bind()
    named = connection.scalars(sa.text("SELECT id FROM player WHERE named"))
    if shown := [{"id": id, "name": _made_up_name(id)} for id in named]:
        connection.execute(sa.text("UPDATE player SET generated_name = :name WHERE id = :id"), shown)
    op.create_index("ix_player_generated_name", "player", ["generated_name"])
    op.create_index("ix_player_browser", "player", ["browser"])
    op.add_column("sign_in", _switch("own_device"))
    op.add_column("receipt", sa.Column("guest", sa.Text()))


def _made_up_name(player_id: int) -> str:
    """Release 0.3 showed this name in place of a chosen one."""
    rng = Random(player_id)
    return f"{rng.choice(_ANIMALS)}-{rng.randrange(1000, 10_000)}"


def _change_rooms() -> None:
    op.add_column("room", _switch("is_class"))
    op.add_column("room", _switch("shared_tablets", default=True))
    op.add_column("room", sa.Column("opened_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE room SET opened_at = created_at")
    op.add_column("host", sa.Column("added_at", sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE host SET added_at = (SELECT created_at FROM room WHERE room.id = host.room_id)")
    for name in ("named_by_host", "has_left", "on_roster"):
        op.add_column("member", _switch(name))
    op.add_column("member", sa.Column("number", sa.BigInteger()))
    op.add_column("member", sa.Column("reading", sa.Text(), nullable=False, server_default=""))
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table("member", recreate="always", table_kwargs={"sqlite_autoincrement": True}) as member:
            member.alter_column("id", type_=sa.Integer())


def _add_pupils() -> None:
    op.create_table(
        "pupil",
        sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("member_id", _ID, sa.ForeignKey("member.id", ondelete="CASCADE"), nullable=False, unique=True),
        sa.Column("card", sa.Text(), nullable=False, unique=True),
        sa.Column("pictures", sa.Text(), nullable=False),
        sa.Column("wrong_tries", sa.JSON(), nullable=False),
        sa.Column("released", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "entry_request",
        sa.Column("browser", sa.Text(), primary_key=True),
        sa.Column("pupil_id", _ID, sa.ForeignKey("pupil.player_id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.Column("granted", sa.Boolean(), nullable=False),
    )


def _switch(name: str, *, default: bool = False) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true() if default else sa.false())
