"""What the site keeps about itself."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.store.models import Setting
from webapp.store.sql import add_if_absent


def find(session: Session, name: str) -> str | None:
    found = session.get(Setting, name)
    return found.value if found else None


def find_each(session: Session, names: Collection[str]) -> dict[str, str]:
    return dict(session.execute(select(Setting.name, Setting.value).where(Setting.name.in_(names))).all())


def save(session: Session, name: str, value: str) -> None:
    add_if_absent(session, Setting, name=name, value=value)
    session.get_one(Setting, name).value = value


def find_or_add(session: Session, name: str, fresh: str) -> str:
    """`fresh` counts only for whoever asks first."""
    add_if_absent(session, Setting, name=name, value=fresh)
    return session.get_one(Setting, name).value
