"""The few statements that SQLite and PostgreSQL spell differently."""

from typing import Any

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from webapp.store.models import Base


def is_sqlite(session: Session) -> bool:
    return session.get_bind().dialect.name == "sqlite"


def insert_into(session: Session, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """Returns an INSERT that can be told what to do on a conflict."""
    return sqlite.insert(model) if is_sqlite(session) else postgresql.insert(model)


def add_if_absent(session: Session, model: type[Base], **values: Any) -> bool:
    """Returns whether this call added the row. Of two transactions that race, exactly one does."""
    statement = insert_into(session, model).values(**values).on_conflict_do_nothing()
    return session.execute(statement.returning(*model.__table__.primary_key)).first() is not None
