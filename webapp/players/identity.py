"""A player's name and settings. A guest gets a row only when there is something to keep."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from webapp.errors import Forbidden, SignedOut
from webapp.games.refusals import Illegal
from webapp.players import barred_names, names, receipts
from webapp.players.lookup import find_account, find_player, players_with_generated_name
from webapp.players.visitor import Visitor, new_token
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import FormerName, Player
from webapp.store.sql import add_if_absent

T = TypeVar("T")


@dataclass(frozen=True)
class Identity:
    id: int
    slug: str  # of their page
    name: str
    named: bool
    guest: bool
    hidden: bool
    generated_name: str  # stands in for a chosen name on a site that shows none


def identity_of(player: Player) -> Identity:
    is_guest = player.account_name is None
    return Identity(player.id, player.slug, player.name, player.named, is_guest, player.hidden, player.generated_name)


def identify(site: Site, visitor: Visitor) -> Identity | None:
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return identity_of(player) if player else None


def enrol(site: Site, session: Session, visitor: Visitor) -> Player:
    """Returns the visitor's row, and makes it if need be. It is locked, so one player does one thing at a time."""
    if player := find_player(session, visitor.token, lock=True):
        return player
    if visitor.signed_in:
        raise SignedOut("You have been signed out.")  # the account was deleted a moment ago
    (name,) = _free_generated_names(site, session, 1)
    add_if_absent(
        session,
        Player,
        token=visitor.token,
        name=name,
        generated_name=name,
        browser=visitor.browser or None,
        created_at=site.now(),
    )
    return enrol(site, session, visitor)


def add_players(site: Site, session: Session, count: int) -> list[Player]:
    """Makes players who belong to no browser, in a few statements however many there are."""
    players = [
        Player(token=new_token(), name=name, generated_name=name, created_at=site.now())
        for name in _free_generated_names(site, session, count)
    ]
    session.add_all(players)
    session.flush()
    return players


def _free_generated_names(site: Site, session: Session, count: int) -> list[str]:
    """The numbers grow longer on a site that has used most of the short ones."""
    free: list[str] = []
    tries = 0
    while len(free) < count:
        drawn = {names.generated(site.rng, digits=4 + tries // 3) for _ in range(count - len(free))}
        taken = session.scalars(select(Player.generated_name).where(Player.generated_name.in_(drawn)))
        free += sorted(drawn - {*taken, *free})
        tries += 1
    return free


def rename(site: Site, visitor: Visitor, typed: str) -> None:
    if visitor.is_pupil:
        raise Forbidden("Your teacher looks after your name. Outside your class, people see only a made-up one.")
    name = names.checked(typed)
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        barred_names.require_allowed(session, player.id, name)
        take_name(session, player, name, account=player.account_name is not None)
        forget_former_names(session, player)


def give_name(session: Session, player: Player, name: str) -> None:
    """Renames a player for the site's owner. An account may not hear of it, so its old name still signs in."""
    if player.account_name:
        add_if_absent(session, FormerName, account_name=player.account_name, player_id=player.id)
    take_name(session, player, name, account=player.account_name is not None)


def take_name(session: Session, player: Player, name: str, *, account: bool) -> None:
    """An account's name is its own. Guests may share theirs with each other, but not with an account."""
    holders = players_with_generated_name(session, names.read_generated(name))
    if holders and player not in holders and name != player.name:
        raise Illegal("That is another player's made-up name. Choose another.")
    key = names.key(name)
    is_free = _claim_account_name(session, player, key) if account else not find_account(session, key)
    if not is_free:
        raise Illegal("That name belongs to an account. Choose another.")
    player.name = name
    player.named = True


def _claim_account_name(session: Session, player: Player, account_name: str) -> bool:
    """Returns False if someone else has the name or is taking it just now. The transaction must then end."""
    player.account_name = account_name
    try:
        session.flush()
    except IntegrityError:
        return False
    former = session.get(FormerName, account_name)
    return not former or former.player_id == player.id


def forget_former_names(session: Session, account: Player) -> None:
    session.execute(delete(FormerName).filter_by(player_id=account.id))


def preferences(site: Site, visitor: Visitor, game_name: str, shape: type[T]) -> T:
    """Returns the visitor's settings for one game, which are all defaults until they save some."""
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return msgspec.convert(player.preferences.get(game_name, {}) if player else {}, shape)


def save_preferences(site: Site, visitor: Visitor, game_name: str, chosen: object) -> None:
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        player.preferences = player.preferences | {game_name: msgspec.to_builtins(chosen)}
