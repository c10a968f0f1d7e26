"""A visitor is a token in a cookie. They get a row only when there is something to keep."""

from dataclasses import dataclass
from random import Random
from typing import TypeVar

import msgspec

from webapp.games.refusals import Illegal
from webapp.players import names
from webapp.rankings import results
from webapp.site import Site
from webapp.store import players
from webapp.store.database import Session
from webapp.store.models import Player

T = TypeVar("T")


@dataclass(frozen=True)
class Identity:
    id: int
    name: str
    named: bool
    guest: bool
    hidden: bool

    @property
    def generated_name(self) -> str:
        """Stands in for a chosen name on a site that shows none."""
        return names.generated(Random(self.id)) if self.named else self.name


def identity_of(player: Player) -> Identity:
    return Identity(player.id, player.name, player.named, player.account_name is None, player.hidden)


def enrol(site: Site, session: Session, visitor: str) -> Player:
    """The visitor's row, locked, so that what one player starts happens one thing at a time."""
    if not (player := players.find(session, visitor, lock=True)):
        players.add_if_absent(session, Player, token=visitor, name=names.generated(site.rng), created_at=site.now())
        player = players.find(session, visitor, lock=True)
        assert player
    return player


def identify(site: Site, visitor: str) -> Identity | None:
    with site.database.read() as session:
        player = players.find(session, visitor)
        return identity_of(player) if player else None


def rename(site: Site, visitor: str, typed: str) -> None:
    name = names.checked(typed)
    with site.database.write() as session:
        player = enrol(site, session, visitor)
        take_name(session, player, name, account=player.account_name is not None)


def hide(site: Site, visitor: str, hidden: bool) -> None:
    """From every leaderboard. The results are kept, and come back."""
    with site.database.write() as session:
        player = enrol(site, session, visitor)
        player.hidden = hidden
        results.refresh_all(session, player)


def take_name(session: Session, player: Player, name: str, *, account: bool) -> None:
    """An account's name is its own. Guests may share theirs with each other, but not with an account."""
    key = names.key(name)
    if not (players.claim_account_name(session, player, key) if account else not players.find_account(session, key)):
        raise Illegal("That name belongs to an account. Choose another.")
    player.name, player.named = name, True


def preferences(site: Site, visitor: str, name: str, shape: type[T]) -> T:
    """A game's own settings, which are all defaults until the player saves some."""
    with site.database.read() as session:
        player = players.find(session, visitor)
        return msgspec.convert(player.preferences.get(name, {}) if player else {}, shape)


def save_preferences(site: Site, visitor: str, name: str, chosen: object) -> None:
    with site.database.write() as session:
        player = enrol(site, session, visitor)
        player.preferences = player.preferences | {name: msgspec.to_builtins(chosen)}
