"""Finds the published level that a match, or a form, names."""

from sqlalchemy import select

from webapp.games.contract import AnyGame
from webapp.games.making import Published, is_published_id
from webapp.games.refusals import Malformed, excerpt
from webapp.matches.match import Match
from webapp.store.database import Session
from webapp.store.models import LevelState, PublishedLevel


def by_slug(session: Session, slug: str, *, lock: bool = False) -> PublishedLevel | None:
    query = select(PublishedLevel).filter_by(slug=slug)
    return session.scalar(query.with_for_update(of=PublishedLevel, key_share=True) if lock else query)


def find(session: Session, game: AnyGame, id: str) -> PublishedLevel | None:
    """Finds a published level of the game, even one that has been withdrawn."""
    row = by_slug(session, id) if game.maker and is_published_id(id) else None
    return row if row and row.game_name == game.name else None


def of_match(match: Match) -> PublishedLevel | None:
    id = match.game.maker.published_id(match.options) if match.game.maker else None
    return find(match.session, match.game, id) if id else None


def require_listed(session: Session, game: AnyGame, id: str) -> Published:
    if not (row := find(session, game, id)):
        raise Malformed("There is no level called “%(id)s”.", id=excerpt(id))
    if row.state != LevelState.LISTED:
        raise Malformed("The level “%(id)s” has been withdrawn. Choose another in the gallery.", id=id)
    return for_game(row)


def for_game(row: PublishedLevel) -> Published:
    return Published(row.slug, row.layout, row.shortest)
