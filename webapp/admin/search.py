"""Finds the players, games, levels and rooms that an owner means by a typed name or address."""

import re
import unicodedata
from collections.abc import Sequence

from sqlalchemy import func, or_, select

from webapp.errors import NoSuchPlayer
from webapp.games.making import id_in
from webapp.games.refusals import Illegal
from webapp.matches import queries
from webapp.players import names
from webapp.players.lookup import find_player_by_slug
from webapp.rooms.listing import Summary, summary_of
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import FormerName, Host, LevelState, Member, Player, PublishedLevel, Room, SavedGame

MOST = 50  # in one list

_NEWEST_PLAYERS = select(Player).order_by(Player.id.desc())


def slug_in(typed: str, folder: str) -> str:
    """An address under `folder`, such as /g/, stands for the id in it."""
    text = _tidy(typed)
    return found[1] if (found := re.search(f"{folder}([0-9A-Za-z]+)", text)) else text


def require_player(session: Session, slug: str, *, lock: bool = False) -> Player:
    found = find_player_by_slug(session, slug, lock=lock) if slug.isalnum() else None
    if not found:
        raise NoSuchPlayer("This player does not exist, or has been deleted.")
    return found


def locked_account(session: Session, slug: str) -> Player:
    found = require_player(session, slug, lock=True)
    if not found.account_name:
        raise Illegal("This player is a guest, and has no account.")
    return found


def players_meant(site: Site, typed: str) -> Sequence[Player]:
    """Finds players by the address of their page or game, or by a whole name that they have or sign in with."""
    if found := find_game(site, typed):
        return list(dict.fromkeys(seat.player for seat in found.seats if seat.player))
    name = _tidy(typed)
    with site.database.read() as session:
        if by_page := find_player_by_slug(session, slug_in(typed, "/players/")):
            return [by_page]
        return _players_called(session, names.read_generated(name) or name, names.key(name))


def search_players(site: Site, typed: str) -> Sequence[Player]:
    """Finds players by any part of a name. With nothing typed, it lists the newest."""
    name = _tidy(typed)
    meant = players_meant(site, typed) if name else ()
    with site.database.read() as session:
        if not name:
            return session.scalars(_NEWEST_PLAYERS.limit(MOST)).all()
        alike = _players_partly_called(session, name)
    return list({each.id: each for each in (*meant, *alike)}.values())[:MOST]


def _players_called(session: Session, name: str, key: str) -> Sequence[Player]:
    called = or_(
        Player.name == name,
        Player.account_name == key,
        Player.id.in_(select(FormerName.player_id).filter_by(account_name=key)),
        Player.id.in_(select(Member.player_id).filter_by(generated_name=name)),
        Player.generated_name == name,
    )
    return session.scalars(_NEWEST_PLAYERS.where(called)).all()


def _players_partly_called(session: Session, name: str) -> Sequence[Player]:
    on_the_site = select(Player.id, Player.name).where(Player.named)
    in_rooms = select(Member.player_id, Member.name).where(Member.player_id.is_not(None))
    wanted = _spelling_aside(name)
    ids = {id for id, chosen in session.execute(on_the_site.union(in_rooms)) if wanted in _spelling_aside(chosen)}
    called = Player.name.icontains(name, autoescape=True) | Player.id.in_(sorted(ids)[-MOST:])
    return session.scalars(_NEWEST_PLAYERS.where(called).limit(MOST)).all()


def find_game(site: Site, typed: str) -> SavedGame | None:
    with site.database.read() as session:
        found = queries.find(session, slug_in(typed, "/g/"))
    return found if found and found.game_name in site.games else None


def search_levels(site: Site, typed: str) -> Sequence[PublishedLevel]:
    """A withdrawn level is found too, as long as it has a maker who could publish it again."""
    text = _tidy(typed)
    query = select(PublishedLevel).where(
        PublishedLevel.state != LevelState.REMOVED,
        PublishedLevel.maker_id.is_not(None),
        PublishedLevel.title.icontains(text, autoescape=True) | (PublishedLevel.slug == id_in(text)),
    )
    with site.database.read() as session:
        return session.scalars(query.order_by(PublishedLevel.id.desc()).limit(MOST)).all()


def search_rooms(site: Site, typed: str) -> Sequence[tuple[Summary, Player | None]]:
    slug_or_code = unicodedata.normalize("NFKC", slug_in(typed, "/r/")).replace(" ", "")
    has_title = Room.title.icontains(_tidy(typed), autoescape=True)
    host_id = select(func.min(Host.player_id)).where(Host.room_id == Room.id).correlate(Room).scalar_subquery()
    query = select(Room, Player).outerjoin_from(Room, Player, Player.id == host_id)
    query = query.where(or_(has_title, Room.slug == slug_or_code, Room.code == slug_or_code))
    with site.database.read() as session:
        found = session.execute(query.order_by(Room.id.desc()).limit(MOST)).all()
        return [(summary_of(session, room), host) for room, host in found]


def _spelling_aside(name: str) -> str:
    """A teacher cannot know whether a pupil wrote their name in hiragana or in katakana."""
    return names.in_hiragana(names.key(name))


def _tidy(typed: str) -> str:
    """Drops the characters that no name holds and that a database may refuse."""
    return "".join(c for c in typed[:300] if unicodedata.category(c) not in ("Cc", "Cs")).strip()
