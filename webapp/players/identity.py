"""A player's name and settings. A guest gets a row only when there is something to keep."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec

from webapp.errors import SignedOut
from webapp.games.refusals import Illegal
from webapp.players import names, receipts
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import accounts, players
from webapp.store.database import Session
from webapp.store.models import Player

T = TypeVar("T")


@dataclass(frozen=True)
class Identity:
    id: int
    slug: str  # of their page
    name: str
    named: bool
    guest: bool
    hidden: bool

    @property
    def generated_name(self) -> str:
        """Stands in for a chosen name on a site that shows none."""
        return names.stand_in(self.id) if self.named else self.name


def identity_of(player: Player) -> Identity:
    return Identity(player.id, player.slug, player.name, player.named, player.account_name is None, player.hidden)


def identify(site: Site, visitor: Visitor) -> Identity | None:
    with site.database.read() as session:
        player = players.find(session, visitor.token)
        return identity_of(player) if player else None


def enrol(site: Site, session: Session, visitor: Visitor) -> Player:
    """The visitor's row, made if they have none. It is locked, so one player does one thing at a time."""
    if player := players.find(session, visitor.token, lock=True):
        return player
    if visitor.signed_in:
        raise SignedOut("You have been signed out.")  # the account was deleted a moment ago
    players.add(session, visitor.token, names.generated(site.rng), site.now())
    return enrol(site, session, visitor)


def rename(site: Site, visitor: Visitor, typed: str) -> None:
    name = names.checked(typed)
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        take_name(session, player, name, account=player.account_name is not None)
        accounts.forget_former_names(session, player)


def give_name(session: Session, player: Player, name: str) -> None:
    """For the site's owner. An account may not hear of it, so its old name still signs in."""
    if player.account_name:
        accounts.keep_name(session, player)
    take_name(session, player, name, account=player.account_name is not None)


def take_name(session: Session, player: Player, name: str, *, account: bool) -> None:
    """An account's name is its own. Guests may share theirs with each other, but not with an account."""
    key = names.key(name)
    is_free = accounts.claim_name(session, player, key) if account else not accounts.find(session, key)
    if not is_free:
        raise Illegal("That name belongs to an account. Choose another.")
    player.name = name
    player.named = True


def preferences(site: Site, visitor: Visitor, game_name: str, shape: type[T]) -> T:
    """A game's own settings, which are all defaults until the player saves some."""
    with site.database.read() as session:
        player = players.find(session, visitor.token)
        return msgspec.convert(player.preferences.get(game_name, {}) if player else {}, shape)


def save_preferences(site: Site, visitor: Visitor, game_name: str, chosen: object) -> None:
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        player.preferences = player.preferences | {game_name: msgspec.to_builtins(chosen)}
