"""Opens a stored match, to read it or to change it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.errors import NotFound
from webapp.matches import queries
from webapp.matches.kind import KINDS
from webapp.matches.match import Ending, Match
from webapp.players import receipts
from webapp.players.visitor import Visitor
from webapp.site import SLUG_LENGTH, Site
from webapp.store.database import Session

_SLUG = re.compile(f"[0-9A-Za-z]{{{SLUG_LENGTH}}}")


class _OutOfTime(Exception):
    pass


@contextmanager
def reading(site: Site, visitor: Visitor, slug: str) -> Iterator[Match]:
    with site.database.read() as session:
        yield _load(site, session, visitor, slug, lock=False)


@contextmanager
def changing(site: Site, visitor: Visitor, slug: str) -> Iterator[Match]:
    """Locks the match until the block ends. An exception leaves it as it was."""
    try:
        with receipts.once(site, visitor, slug) as session:
            match = _load(site, session, visitor, slug, lock=True)
            if _is_out_of_time(match):
                raise _OutOfTime
            yield match
    except _OutOfTime:
        # In a transaction of its own, which stands even though the visitor's request is then refused.
        end_if_out_of_time(site, visitor, slug)
        with receipts.once(site, visitor, slug) as session:
            yield _load(site, session, visitor, slug, lock=True)


def end_if_out_of_time(site: Site, visitor: Visitor, slug: str) -> None:
    with site.database.write() as session:
        match = _load(site, session, visitor, slug, lock=True)
        if not _is_out_of_time(match):
            return
        if match.clocks.started:
            match.end(match.opposite(match.mover).side, Ending.TIME)
        elif match.kind.is_friendly:
            match.end(None, Ending.CALLED_OFF)
        else:
            match.end(match.opposite(match.mover).side, Ending.NO_SHOW)


def _is_out_of_time(match: Match) -> bool:
    """The mover is judged by when their request arrived. Anyone else must allow for a move that is on its way."""
    if match.own_turn:
        return match.clocks.left(match.arrived_at) == 0
    return match.clocks.have_surely_run_out()


def _load(site: Site, session: Session, visitor: Visitor, slug: str, *, lock: bool) -> Match:
    if not _SLUG.fullmatch(slug):
        raise NotFound
    row = queries.find_locked(session, slug, visitor.token) if lock else queries.find(session, slug)
    if not row or row.game_name not in site.games or row.kind not in KINDS:
        raise NotFound
    return Match(site, session, row, visitor)
