"""Opens a stored match, to read it or to change it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from webapp.errors import NotFound
from webapp.matches import queries
from webapp.matches.kind import KINDS
from webapp.matches.match import Match
from webapp.players import receipts
from webapp.players.visitor import Visitor
from webapp.site import SLUG_LENGTH, Site
from webapp.store.database import Session
from webapp.store.models import SavedGame

Find = Callable[[Session, str], SavedGame | None]

_SLUG = re.compile(f"[0-9A-Za-z]{{{SLUG_LENGTH}}}")


class _OutOfTime(Exception):
    pass


@contextmanager
def reading(site: Site, visitor: Visitor, slug: str, find: Find = queries.find) -> Iterator[Match]:
    with site.database.read() as session:
        yield _load(site, session, visitor, slug, find)


@contextmanager
def changing(site: Site, visitor: Visitor, slug: str) -> Iterator[Match]:
    """Locks the match until the block ends. An exception leaves it as it was."""
    try:
        with receipts.once(site, visitor, slug) as session:
            match = _load_locked(site, session, visitor, slug)
            if _is_out_of_time(match):
                raise _OutOfTime
            yield match
    except _OutOfTime:
        # In a transaction of its own, which stands even though the visitor's request is then refused.
        end_if_out_of_time(site, visitor, slug)
        with receipts.once(site, visitor, slug) as session:
            yield _load_locked(site, session, visitor, slug)


def end_if_out_of_time(site: Site, visitor: Visitor, slug: str) -> None:
    with site.database.write() as session:
        match = _load_locked(site, session, visitor, slug)
        if _is_out_of_time(match):
            match.kind.run_out_of_time()


def _is_out_of_time(match: Match) -> bool:
    """The mover is judged by when their request arrived. Anyone else must allow for a move that is on its way."""
    if match.own_turn:
        return match.clocks.left(match.arrived_at) == 0
    return match.clocks.have_surely_run_out()


def _load(site: Site, session: Session, visitor: Visitor, slug: str, find: Find) -> Match:
    row = find(session, slug) if _SLUG.fullmatch(slug) else None
    if not row or row.game_name not in site.games or row.kind not in KINDS:
        raise NotFound
    return Match(site, session, row, visitor)


def _load_locked(site: Site, session: Session, visitor: Visitor, slug: str) -> Match:
    return _load(site, session, visitor, slug, partial(queries.find_locked, visitor_token=visitor.token))
