"""Copies a whole site from one database to another."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import Table, Text, func, insert, select
from sqlalchemy.orm import Session

from webapp.store.database import Database
from webapp.store.models import Act, Base, Contest, Member, Player, PublishedLevel, Room, Round, SavedGame, Secret

TABLES = [table for table in Base.metadata.sorted_tables if table is not Secret.__table__]
_BATCH = 5_000


class BadCopy(Exception):
    pass


def copy_site(source: Database, target: Database, secret: str, report: Callable[[str, int], None]) -> None:
    """Copies between two migrated databases. Every row is read back and compared before anything is committed."""
    with source.read() as old, target.write() as new:
        if any(new.scalar(select(func.count()).select_from(table)) for table in TABLES):
            raise BadCopy("The target database already holds a site. Copy into an empty one.")
        for table in TABLES:
            for rows in _batches(old, table):
                new.execute(insert(table), [row._asdict() for row in rows])
            count = 0
            for ours, theirs in zip(_batches(old, table), _batches(new, table), strict=True):
                if ours != theirs:
                    raise BadCopy(f"The copy of the table {table.name} differs from the original. Nothing was kept.")
                count += len(ours)
            report(table.name, count)
        new.merge(Secret(name=Secret.COOKIES, value=secret))  # so that everyone's cookie still works
        for model in (Player, SavedGame, Contest, Room, Member, Round, PublishedLevel, Act):
            new.execute(select(func.setval(func.pg_get_serial_sequence(model.__tablename__, "id"), func.max(model.id))))


def _batches(session: Session, table: Table) -> Iterator[Sequence[Any]]:
    bytewise = "BINARY" if session.get_bind().dialect.name == "sqlite" else "C"
    order = [column.collate(bytewise) if isinstance(column.type, Text) else column for column in table.primary_key]
    return session.execute(select(table).order_by(*order).execution_options(yield_per=_BATCH)).partitions()
