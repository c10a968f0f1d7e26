"""Opens a stored game, to read it or to change it. Either way, a clock that has run out is settled first."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.errors import NotFound
from webapp.matches.match import Table
from webapp.site import Site
from webapp.store import games
from webapp.store.database import Session

SLUG_LENGTH = 12

_SLUG = re.compile(f"[0-9A-Za-z]{{{SLUG_LENGTH}}}")


@contextmanager
def reading(site: Site, slug: str, visitor: str) -> Iterator[Table]:
    with site.database.read() as session:
        table = _load(site, session, slug, visitor, lock=False)
        if not table.out_of_time:
            yield table
            return
    settle(site, slug)
    with site.database.read() as session:
        yield _load(site, session, slug, visitor, lock=False)


@contextmanager
def changing(site: Site, slug: str, visitor: str) -> Iterator[Table]:
    """The game is locked until the block ends, and an exception leaves it as it was."""
    with site.database.write() as session:
        table = _load(site, session, slug, visitor, lock=True)
        if table.out_of_time:
            table.end(table.opposite(table.mover).side, "time")
        yield table
    if table.signalled:
        site.events.nudge()


def settle(site: Site, slug: str) -> None:
    """Ends the game if its clock has run out."""
    with changing(site, slug, visitor=""):
        pass


def _load(site: Site, session: Session, slug: str, visitor: str, *, lock: bool) -> Table:
    row = games.find(session, slug, lock=lock) if _SLUG.fullmatch(slug) else None
    if not row or row.name not in site.games:
        raise NotFound
    return Table(site, session, row, visitor, row.current)
