"""Accounts are never required. One is a player with a unique name and a password.

Each function that signs someone in returns the token for their cookie. A new token ends all other sign-ins.
"""

import secrets
import threading
import unicodedata

from werkzeug.security import check_password_hash, generate_password_hash

from webapp.errors import Busy, Forbidden
from webapp.games.refusals import Illegal, Malformed
from webapp.players import names
from webapp.players.identity import enrol, take_name
from webapp.profiles.merging import merge
from webapp.site import Site
from webapp.store import players
from webapp.store.database import Session
from webapp.store.models import Player, SignIn

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200
FREE_ATTEMPTS = 5
FIRST_LOCK, LONGEST_LOCK = 30_000, 900_000  # each further failure doubles it

_hashing = threading.Semaphore(2)  # scrypt takes 32 MB each time


def new_token() -> str:
    return secrets.token_urlsafe(24)


def sign_up(site: Site, visitor: str, typed_name: str, password: str) -> str:
    name, hashed = names.checked(typed_name), _hash(password)
    with site.database.write() as session:
        player = enrol(site, session, visitor)
        if player.account_name:
            raise Illegal("You are already signed in.")
        take_name(session, player, name, account=True)
        session.add(SignIn(player_id=player.id, password_hash=hashed))
        player.token = new_token()
        return player.token


def sign_in(site: Site, visitor: str, name: str, password: str) -> str:
    """The visitor's games as a guest join the account."""
    token = verify(site, name, password)
    with site.database.write() as session:
        account, guest = players.find(session, token, lock=True), players.find(session, visitor, lock=True)
        if account and guest and not guest.account_name:
            merge(session, guest, account)
    return token


def change_password(site: Site, name: str, old: str, new: str) -> str:
    verify(site, name, old)
    return set_password(site, name, new)


def set_password(site: Site, name: str, password: str) -> str:
    hashed = _hash(password)
    with site.database.write() as session:
        if not (player := _account(session, name)):
            raise Illegal("There is no account with that name.")
        sign_in = players.sign_in_of(session, player)
        sign_in.password_hash, sign_in.failures, sign_in.locked_until = hashed, 0, 0
        player.token = new_token()
        return player.token


def verify(site: Site, name: str, password: str) -> str:
    """The attempt counts as failed before it is checked, so that many at once gain nothing."""
    wrong, now = Forbidden("The name or the password is wrong."), site.now()
    with site.database.write() as session:
        if not (player := _account(session, name)):
            raise wrong
        sign_in = players.sign_in_of(session, player)
        if now < sign_in.locked_until:
            seconds = (sign_in.locked_until - now) // 1000 + 1
            raise Busy("Too many wrong passwords. Try again in %(seconds)s seconds.", seconds=seconds)
        sign_in.failures += 1
        if sign_in.failures >= FREE_ATTEMPTS:
            sign_in.locked_until = now + min(FIRST_LOCK << min(sign_in.failures - FREE_ATTEMPTS, 9), LONGEST_LOCK)
    with _hashing:
        if not check_password_hash(sign_in.password_hash, _normal(password[: LONGEST_PASSWORD + 1])):
            raise wrong
    with site.database.write() as session:
        if current := session.get(SignIn, player.id):
            current.failures = current.locked_until = 0
    return player.token


def _account(session: Session, name: str) -> Player | None:
    return players.find_account(session, names.key(names.checked(name)))


def _normal(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Malformed(
            "A password has %(least)s to %(most)s characters.", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD
        )
    with _hashing:
        return generate_password_hash(_normal(password))
