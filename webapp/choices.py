"""What an owner has chosen for the whole site. It is stored, and each process keeps a copy, so a move need not ask."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import select

from webapp.store.database import Database, Session, Unavailable
from webapp.store.models import Setting
from webapp.store.sql import add_if_absent

KEPT_FOR = 1_000  # milliseconds

# Their names in the table of settings.
TITLE, NAMES, PLAY_ANYONE = "title", "names", "play_anyone"
_STORED = select(Setting.name, Setting.value).where(Setting.name.in_([TITLE, NAMES, PLAY_ANYONE]))


@dataclass(frozen=True)
class Chosen:
    title: str = "asobiba"
    generated_names_only: bool = False
    play_anyone: bool = True

    @property
    def has_own_title(self) -> bool:
        return self.title != Chosen.title


class Choices:
    def __init__(self, database: Database, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._read_at = 0
        self.fixed: dict[str, Any] = {}  # by the environment, which wins over what is stored
        self.current = Chosen()  # this process's copy

    def fix(self, **values: bool | None) -> None:
        """Fixes the choices that the environment sets. A value of None leaves that choice to the owner."""
        self.fixed = {name: value for name, value in values.items() if value is not None}
        self.refresh()

    def read(self, session: Session) -> Chosen:
        """Reads the stored choices, for a caller that must not go by this process's copy."""
        stored = dict(session.execute(_STORED).all())
        chosen = Chosen(
            title=stored.get(TITLE) or Chosen.title,
            generated_names_only=stored.get(NAMES) == "generated",
            play_anyone=stored.get(PLAY_ANYONE) != "off",
        )
        return replace(chosen, **self.fixed)

    def refresh(self) -> None:
        self._read_at = self._now()  # first, so that other threads go on with the copy
        with self._database.read() as session:
            self.current = self.read(session)

    def refresh_if_old(self) -> None:
        """Call this outside any transaction, since it may take a connection. In an outage the copy stands."""
        if abs(self._now() - self._read_at) >= KEPT_FOR:
            with suppress(Unavailable):
                self.refresh()


def stored_setting(session: Session, name: str) -> str | None:
    found = session.get(Setting, name)
    return found.value if found else None


def save_setting(session: Session, name: str, value: str) -> None:
    add_if_absent(session, Setting, name=name, value=value)
    session.get_one(Setting, name).value = value


def setting_or_add(session: Session, name: str, fresh: str) -> str:
    """Returns the stored value. If there is none yet, the first caller's `fresh` is stored."""
    add_if_absent(session, Setting, name=name, value=fresh)
    return session.get_one(Setting, name).value
