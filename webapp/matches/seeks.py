"""Play anyone. A seek is a match that waits for whoever next wants the same clock, for as long as its page is open.

One that has lapsed never stands again, so two seeks for one clock never stand at once and no job has to pair them.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select, update

from webapp.choices import save_setting, stored_setting
from webapp.errors import Forbidden, NotFound
from webapp.games.contract import AnyGame
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.matches import archive, playing, queries, transactions
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.players.identity import enrol
from webapp.players.visitor import NOBODY, Visitor
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat, Seek, Status
from webapp.store.sql import is_sqlite

_DISCARDED_AFTER = 10 * MINUTE  # until then its page can say what happened
EVERY = 1  # second
_LOCK = 0x5EE4  # any number that no other lock of this database has
_FAR_AHEAD = 60_000  # a seek that was seen so much later than asked for was noted by a wrong clock
_TOLD_OF = (
    "seeks_told_of"  # in the table of settings: the slugs of the seeks that stood when their pages were last told
)


def start(site: Site, visitor: Visitor, game: AnyGame, chosen: Opening) -> str:
    """Pairs the visitor with whoever has waited longest, or else starts their one seek. It returns the match's slug."""
    if game.is_set_position(chosen.deal.options):
        raise Illegal("Play anyone starts from an empty board. For this position, pick the CPU or a friend.")

    def meet_or_wait(session: Session) -> Match:
        _take_turns(session)
        if not site.choices.read(session).play_anyone:
            raise Forbidden("This site's owner has turned off Play anyone. Invite a friend instead.")
        return _meet(site, session, visitor, game, chosen) or _wait(site, session, visitor, game, chosen)

    return playing.start(site, visitor, meet_or_wait)


def is_seek(match: Match) -> bool:
    return match.row.kind == "anyone"


def standing(site: Site, session: Session, visitor: Visitor) -> SavedGame | None:
    game_id = session.scalar(_standing(site, Seek.game_id).where(_is_of(visitor)))
    return session.get(SavedGame, game_id) if game_id else None


def waiting(site: Site, session: Session, game: AnyGame) -> dict[str, int]:
    """Counts the players who wait, for each clock."""
    query = _standing(site, Seek.clock, func.count()).where(SavedGame.game_name == game.name)
    return dict(session.execute(query.group_by(Seek.clock)).all())


def keep(site: Site, slug: str) -> None:
    """A page that keeps its player's seek going calls this each time that it is fetched."""
    site.presence.note(topics.of_game(slug))


def stop_all(site: Site, session: Session) -> None:
    """Ends every seek. Call it in the transaction that turns Play anyone off, so that none slips in."""
    _take_turns(session)
    slugs = session.scalars(_standing(site, SavedGame.slug)).all()
    _end(site, session)  # even if none is found, since a command's clock may be behind
    topics.publish(session, [topics.of_game(slug) for slug in slugs], site.now())


def tend(site: Site) -> None:
    """Keeps the seeks whose pages this process has seen open, and discards those that lapsed long ago."""
    with site.database.read() as session:
        slugs = session.scalars(_standing(site, SavedGame.slug)).all()
        lapsed = session.scalars(_seeks(SavedGame.slug).where(Seek.seen_at < site.now() - _DISCARDED_AFTER)).all()
        told_of = (stored_setting(session, _TOLD_OF) or "").split()
    if set(slugs) != set(told_of):
        _tell_waiting_pages(site, slugs, told_of)
    seen_at = site.presence.take(topics.GAME)
    if still_open := [slug for slug in slugs if topics.of_game(slug) in seen_at]:
        with site.database.write() as session:
            for slug in still_open:
                moment = seen_at[topics.of_game(slug)]
                game_id = select(SavedGame.id).filter_by(slug=slug).scalar_subquery()
                seek = update(Seek).where(Seek.game_id == game_id, Seek.seen_at > _since(site), Seek.seen_at < moment)
                session.execute(seek.values(seen_at=moment))
    for slug in lapsed:
        with suppress(NotFound), transactions.changing(site, NOBODY, slug) as match:
            if match.row.status == Status.WAITING:
                archive.discard(match)


def _tell_waiting_pages(site: Site, slugs: Sequence[str], told_of: Sequence[str]) -> None:
    """A seek's page says whether it still stands, and how many others wait."""
    with site.database.write() as session:
        save_setting(session, _TOLD_OF, " ".join(slugs))
        unmet = select(SavedGame.slug).where(SavedGame.slug.in_([*slugs, *told_of]), SavedGame.status == Status.WAITING)
        topics.publish(session, [topics.of_game(slug) for slug in session.scalars(unmet)], site.now())


def _meet(site: Site, session: Session, visitor: Visitor, game: AnyGame, chosen: Opening) -> Match | None:
    others = _standing(site, SavedGame.slug).where(~_is_of(visitor), SavedGame.game_name == game.name)
    for slug in session.scalars(others.where(Seek.clock == _clock(chosen)).order_by(Seek.game_id)).all():
        row = queries.find_locked(session, slug, visitor.token)
        if row and row.status == Status.WAITING:
            _end(site, session, _is_of(visitor))
            match = Match(site, session, row, visitor)
            match.seat(enrol(site, session, visitor))
            return match
    return None


def _wait(site: Site, session: Session, visitor: Visitor, game: AnyGame, chosen: Opening) -> Match:
    starter = Starter.enrolling(site, session, visitor, game)
    row = standing(site, session, visitor)
    if row and row.game_name == game.name and row.options["clock"] == _clock(chosen):
        return Match(site, session, row, visitor)
    _end(site, session, _is_of(visitor))
    match = starter.start(chosen)
    session.add(Seek(game_id=match.row.id, clock=_clock(chosen), seen_at=site.now()))
    return match


def _clock(chosen: Opening) -> str:
    assert chosen.seating, "a match against anyone has a seating"
    return chosen.seating.clock


def _since(site: Site) -> int:
    return site.now() - Seek.LAPSES_AFTER


def _seeks(*columns: Any) -> Select[*tuple[Any, ...]]:
    """With only the join, SQLite reads every game to find the few that have a seek."""
    is_sought = SavedGame.id.in_(select(Seek.game_id).correlate(None))
    return select(*columns).join_from(Seek, SavedGame).where(is_sought)


def _standing(site: Site, *columns: Any) -> Select[*tuple[Any, ...]]:
    is_seen = Seek.seen_at.between(_since(site) + 1, _since(site) + _FAR_AHEAD)
    return _seeks(*columns).where(is_seen, SavedGame.status == Status.WAITING)


def _is_of(visitor: Visitor) -> ColumnElement[bool]:
    return Seek.game_id.in_(select(Seat.game_id).join(Player).where(Player.token == visitor.token))


def _end(site: Site, session: Session, *which: ColumnElement[bool]) -> None:
    """Dates seeks back far enough that they have lapsed, but are not yet discarded."""
    lately = site.now() - MINUTE
    session.execute(update(Seek).where(Seek.seen_at > lately, *which).values(seen_at=lately))


def _take_turns(session: Session) -> None:
    """Takes a lock, before any other, so that two who seek at once cannot miss each other."""
    if not is_sqlite(session):
        session.execute(select(func.pg_advisory_xact_lock(_LOCK)))
