"""Publishing a level, and taking it down again. Its row stays, so that others' games of it do."""

from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import select

from webapp.errors import Busy, Forbidden, NoSuchLevel, Stale
from webapp.games.contract import AnyGame
from webapp.games.making import Maker, Manuscript, is_published_id, new_published_id
from webapp.games.refusals import Illegal, Refusal
from webapp.live import topics
from webapp.making import dealing
from webapp.matches import published
from webapp.players import names, receipts
from webapp.players.identity import enrol
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import LevelState, PublishedLevel

LONGEST_TITLE = 40


def publish(
    site: Site, visitor: Visitor, game: AnyGame, part: Maker[Any, Any], setup: object, title: str | None
) -> str:
    """Publishes a level, and returns its id. `title` is None on a site that shows no players' text.

    A maker has each level once: publishing it again gives it the new title, and brings it back if they withdrew it.
    """
    title = None if title is None else names.checked_title(title, LONGEST_TITLE)
    manuscript = part.manuscript(setup)
    shortest = _shortest(site, visitor, game, part, setup)
    try:
        with receipts.once(site, visitor) as session:
            maker = enrol(site, session, visitor)
            row = _same_by(session, maker.id, game.name, manuscript.fingerprint, lock=True)
            if row and row.state == LevelState.REMOVED:
                raise Illegal("The site's owner has removed this level, so it cannot be published again.")
            if not row and _is_listed(session, game.name, manuscript):
                raise Illegal("Someone else has already published this level. Change it to make it your own.")
            site.quota.spend_on_publishing(visitor.token, visitor.address)
            row = row or _add(site, session, game, maker.id, manuscript, shortest)
            row.title, row.state = title or row.title, LevelState.LISTED
            _tell_hosts(site, session, maker.id)
            return row.slug
    except Stale:
        if first := _published_before(site, visitor, game, manuscript):
            return first
        raise


class Earlier(NamedTuple):
    title: str
    is_listed: bool


def earlier(site: Site, visitor: Visitor, game: AnyGame, part: Maker[Any, Any], setup: object) -> Earlier | None:
    """Tells how the visitor published this level before, even if they have withdrawn it since."""
    with suppress(Refusal), site.database.read() as session:
        row = _own_row(session, visitor, game, part.manuscript(setup))
        return Earlier(row.title, row.state == LevelState.LISTED) if row else None
    return None


def withdraw(site: Site, visitor: Visitor, id: str) -> None:
    with receipts.once(site, visitor) as session:
        player = find_player(session, visitor.token, lock=True)
        row = _locked(session, id)
        if not player or row.maker_id != player.id:
            raise Forbidden("Only a level's maker can withdraw it.")
        if row.state == LevelState.LISTED:
            row.state = LevelState.WITHDRAWN
            _tell_hosts(site, session, player.id)


def remove(site: Site, id: str) -> None:
    """Takes a level down for the site's owner. The title is wiped, and the maker cannot publish the level again."""
    with site.database.write() as session:
        row = _locked(session, id)
        row.title, row.state = "", LevelState.REMOVED


def _tell_hosts(site: Site, session: Session, maker_id: int) -> None:
    """A host who is choosing a race's levels is offered those of the room's players."""
    topics.publish(session, topics.of_hosts_around(session, maker_id), site.now())


def _shortest(site: Site, visitor: Visitor, game: AnyGame, part: Maker[Any, Any], setup: object) -> int:
    try:
        shortest = dealing.shortest(site, visitor, game, part, setup)
    except (Busy, Forbidden):
        raise
    except Refusal:
        raise Illegal("This level is too large to solve, so it cannot be published. Try a smaller one.") from None
    if shortest is None:
        raise Illegal("This level has no solution, so it cannot be published. Change it and try again.")
    return shortest


def _add(
    site: Site, session: Session, game: AnyGame, maker_id: int, manuscript: Manuscript, shortest: int
) -> PublishedLevel:
    while published.by_slug(session, slug := new_published_id(site.rng)):
        pass
    row = PublishedLevel(
        slug=slug,
        game_name=game.name,
        maker_id=maker_id,
        title="",
        shortest=shortest,
        published_at=site.now(),
        **manuscript._asdict(),
    )
    session.add(row)
    return row


def _published_before(site: Site, visitor: Visitor, game: AnyGame, manuscript: Manuscript) -> str | None:
    """Finds the level that a repeated request published. It changes nothing, even if that was since withdrawn."""
    with site.database.read() as session:
        row = _own_row(session, visitor, game, manuscript)
        return row.slug if row else None


def _own_row(session: Session, visitor: Visitor, game: AnyGame, manuscript: Manuscript) -> PublishedLevel | None:
    maker = find_player(session, visitor.token)
    return _same_by(session, maker.id, game.name, manuscript.fingerprint) if maker else None


def _same_by(
    session: Session, maker_id: int, game_name: str, fingerprint: str, *, lock: bool = False
) -> PublishedLevel | None:
    """A merge can leave an account with two of one level. A removed one is then preferred, and next a listed one."""
    query = select(PublishedLevel).filter_by(maker_id=maker_id, game_name=game_name, fingerprint=fingerprint)
    is_removed = PublishedLevel.state == LevelState.REMOVED
    is_listed = PublishedLevel.state == LevelState.LISTED
    query = query.order_by(is_removed.desc(), is_listed.desc(), PublishedLevel.id).limit(1)
    return session.scalar(query.with_for_update(of=PublishedLevel, key_share=True) if lock else query)


def _is_listed(session: Session, game_name: str, manuscript: Manuscript) -> bool:
    same = select(PublishedLevel.id).filter_by(
        problem=manuscript.problem, game_name=game_name, fingerprint=manuscript.fingerprint, state=LevelState.LISTED
    )
    return session.scalar(same.limit(1)) is not None


def _locked(session: Session, id: str) -> PublishedLevel:
    if not (row := published.by_slug(session, id, lock=True) if is_published_id(id) else None):
        raise NoSuchLevel("This level does not exist, or has been withdrawn.")
    return row
