"""Names' keys without any invisible character, and the names that an owner has taken from a player"""

import sqlalchemy as sa
from alembic import op

from webapp.players import names

revision = "0011"
down_revision = "0010"

player = sa.table("player", sa.column("id", sa.BigInteger), sa.column("name"), sa.column("account_name"))
former_name = sa.table("former_name", sa.column("player_id", sa.BigInteger), sa.column("account_name"))
member = sa.table("member", sa.column("id", sa.BigInteger), sa.column("name"), sa.column("name_key"))


def upgrade() -> None:
    barred_name = op.create_table(
        "barred_name",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("likeness", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_barred_name_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "likeness", name="pk_barred_name"),
    )
    connection = op.get_bind()
    _rekey_accounts(connection)
    _rekey_members(connection)
    _bar_former_names(connection, barred_name)


def _rekey_accounts(connection: sa.Connection) -> None:
    """Gives each name its new key, unless that is empty or another account's.

    Such a name is stored with its invisible characters, which is what signing in looks for first.
    """
    accounts = connection.execute(sa.select(player).where(player.c.account_name.is_not(None)).order_by("id")).all()
    formers = connection.execute(sa.select(former_name).order_by("player_id", "account_name")).all()
    holders = {key: id for id, key in formers} | {key: id for id, _name, key in accounts}

    for id, name, old in accounts:
        new = names.key(name)
        if not new or holders.setdefault(new, id) != id:
            new = names.folded(name)
        if new != old:
            connection.execute(player.update().filter_by(id=id).values(account_name=new))

    former_keys = {key for _id, key in formers}
    for id, old in formers:
        new = names.key(old)
        if new and new not in former_keys and holders.setdefault(new, id) == id:
            former_keys.add(new)
            connection.execute(former_name.update().filter_by(account_name=old).values(account_name=new))


def _rekey_members(connection: sa.Connection) -> None:
    for id, name, old in connection.execute(sa.select(member)).all():
        if names.key(name) != old:
            connection.execute(member.update().filter_by(id=id).values(name_key=names.key(name)))


def _bar_former_names(connection: sa.Connection, barred_name: sa.Table) -> None:
    renamed = sa.select(player.c.id, player.c.name, former_name.c.account_name).where(
        player.c.id == former_name.c.player_id
    )
    barred = {
        (id, names.likeness(former))
        for id, name, former in connection.execute(renamed)
        if names.likeness(former) != names.likeness(name)
    }
    op.bulk_insert(barred_name, [{"player_id": id, "likeness": likeness} for id, likeness in barred])
