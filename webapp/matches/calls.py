"""Calls a player to their online matches, from whichever page they are on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from webapp.live import topics
from webapp.matches import queries, seeks
from webapp.matches.match import Match
from webapp.players.identity import Identity
from webapp.players.visitor import Visitor, tag_of
from webapp.site import MINUTE, Site
from webapp.store.database import Session
from webapp.store.models import Offer, Player, SavedGame, Seat

Identities = Callable[[Match], Mapping[int, Identity]]  # what a match's players go by in it, by id

_MOST = 20  # matches looked at, the latest first
_JUST_STARTED = 2 * MINUTE

_OWN_ONLINE = select(Seat.game_id).join(Player).where(Player.token == bindparam("token"), Seat.online)
_HAS_AN_OFFER = select(Offer.id).where(Offer.game_id == SavedGame.id, ~Offer.declined).exists()
# This is built once, since every page asks it.
_AWAITING_OTHERS = (
    select(SavedGame)
    .where(SavedGame.id.in_(_OWN_ONLINE), queries.UNFINISHED | _HAS_AN_OFFER)
    .where(SavedGame.game_name.in_(bindparam("game_names", expanding=True)))
    .order_by(SavedGame.updated_at.desc())
    .limit(_MOST)
)


@dataclass(frozen=True)
class Call:
    slug: str
    opponent: Identity | None
    started: bool  # the player has moved in it


@dataclass(frozen=True)
class Calls:
    calls: list[Call]
    topic: str | None  # while a call may yet come or go
    version: int = 0
    seeking: str | None = None  # the slug of a seek that stands while the player is on another page
    practice: str | None = None  # the slug of the game against the CPU whose pages keep that seek going
    seek_topic: str | None = None  # which those pages follow
    seek_version: int = 0


def calls_for(site: Site, visitor: Visitor, besides: str | None, about: str | None, identities_in: Identities) -> Calls:
    """Lists a page's calls. `besides` is the match whose board it shows, and `about` is one that it reviews."""
    with site.database.read() as session:
        rows = _awaiting_others(session, visitor.token, site.games)
        matches = [Match(site, session, row, visitor) for row in rows if row.slug != besides]
        pressing = [match for match in matches if _is_pressing(match)]
        if not (pressing or visitor.is_pupil):  # a pupil's page listens for the end of the class too
            return Calls([], None)
        topic = topics.of_player(tag_of(visitor.token))
        calls = [_call(match, identities_in) for match in pressing if _needs_player(match)]
        version = topics.version_of(session, topic)
        seek = seeks.standing(site, session, visitor) if any(map(seeks.is_seek, pressing)) else None
        seeking = seek.slug if seek and seek.slug != besides else None
        practice = about if seeking and _is_against_cpu(session, about) else None
        if not (seeking and practice):
            return Calls(calls, topic, version, seeking)
        seeks.keep(site, seeking)
        seek_topic = topics.of_game(seeking)
        return Calls(calls, topic, version, seeking, practice, seek_topic, topics.version_of(session, seek_topic))


def has_timed_match(site: Site, visitor: Visitor) -> bool:
    with site.database.read() as session:
        return any(row.deadline is not None for row in _awaiting_others(session, visitor.token, site.games))


def _is_against_cpu(session: Session, slug: str | None) -> bool:
    row = queries.find(session, slug) if slug and slug.isalnum() else None
    return row is not None and any(seat.cpu for seat in row.seats)


def _has_moved(match: Match) -> bool:
    return match.row.ply > match.game.sides.index(match.own_seats[0].side)


def _is_pressing(match: Match) -> bool:
    """A game with no clock can wait, once the player knows that it has started."""
    return not match.under_way or match.row.deadline is not None or not _has_moved(match)


def _needs_player(match: Match) -> bool:
    just_started = not _has_moved(match) and match.now - match.row.updated_at < _JUST_STARTED
    return match.own_turn or (match.under_way and just_started)


def _call(match: Match, identities_in: Identities) -> Call:
    opponent = match.opposite(match.own_seats[0]).player
    return Call(match.row.slug, identities_in(match)[opponent.id] if opponent else None, _has_moved(match))


def _awaiting_others(session: Session, token: str, game_names: Collection[str]) -> Sequence[SavedGame]:
    """Lists a player's online games that are not over, or that have an offer standing."""
    return session.scalars(_AWAITING_OTHERS, {"token": token, "game_names": list(game_names)}).unique().all()
