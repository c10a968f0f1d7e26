"""Hashing passwords, and checking them slowly enough that they cannot be guessed."""

import threading
import unicodedata
from dataclasses import dataclass
from random import Random

from werkzeug.security import check_password_hash, generate_password_hash

from webapp.errors import Busy, WrongPassword
from webapp.games.refusals import Malformed
from webapp.players import names, receipts
from webapp.players.lookup import find_account, find_player, players_with_generated_name
from webapp.players.visitor import Visitor
from webapp.queues import step_aside
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Password, PasswordAttempts, Player
from webapp.store.sql import add_if_absent

SHORTEST, LONGEST = 8, 200
FREE_ATTEMPTS = 5
FIRST_LOCK, LONGEST_LOCK = 30_000, 900_000  # each further failure doubles it

_STRANGERS = ""  # stands for every browser that has never signed in to the account
_CLEAR_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be taken for another

_hashing = threading.Semaphore(2)  # scrypt takes 32 MB each time


@dataclass(frozen=True)
class Proof:
    """Records that a browser gave an account's password."""

    token: str  # the account's
    browser: str
    password_hash: str


def generated(rng: Random, groups: int = 3) -> str:
    """Makes a password that a child can copy from paper."""
    return "-".join("".join(rng.choices(_CLEAR_LETTERS, k=4)) for _ in range(groups))


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Malformed("A password needs %(least)s to %(most)s characters.", least=SHORTEST, most=LONGEST)
    step_aside()
    with _hashing:
        return generate_password_hash(_normal(password))


def check(site: Site, visitor: Visitor, name: str, password: str) -> Proof:
    """The attempt counts as failed until `accept` takes its proof, so that many at once gain nothing."""
    receipts.refuse_repeat(site, visitor)  # whose proof nothing would take
    browser = visitor.browser
    with site.database.write() as session:
        account = _locked_account(session, names.one_line(name))
        if not account:
            raise _wrong()
        _count_failure(_attempts_from(session, account, browser), site.now())
        proof = Proof(account.token, browser, session.get_one(Password, account.id).hash)
    step_aside()
    with _hashing:
        if not check_password_hash(proof.password_hash, _normal(password[: LONGEST + 1])):
            raise _wrong()
    return proof


def _locked_account(session: Session, name: str) -> Player | None:
    """An account also signs in by its made-up name, which on some sites is the only one that pages show."""
    # Old accounts whose names differ only in invisible characters are told apart by those characters.
    for account_name in dict.fromkeys([names.folded(name), names.key(name)]):
        if account := find_account(session, account_name, lock=True):
            return account
    holders = players_with_generated_name(session, names.read_generated(name))
    return next((find_player(session, each.token, lock=True) for each in holders if each.account_name), None)


def accept(session: Session, account: Player | None, proof: Proof) -> Player:
    """Returns the locked account. It refuses if the account has gone, or has a new password since the check."""
    if not account or session.get_one(Password, account.id).hash != proof.password_hash:
        raise _wrong()
    attempts = _attempts_from(session, account, proof.browser)
    attempts.failures = attempts.locked_until = 0
    return account


def _attempts_from(session: Session, account: Player, browser: str) -> PasswordAttempts:
    """A browser that has signed in before has its own count. All other browsers share one."""
    if own := session.get(PasswordAttempts, (account.id, browser)):
        return own
    add_if_absent(session, PasswordAttempts, player_id=account.id, browser=_STRANGERS)
    return session.get_one(PasswordAttempts, (account.id, _STRANGERS))


def _count_failure(attempts: PasswordAttempts, now: int) -> None:
    if now < attempts.locked_until:
        seconds = (attempts.locked_until - now) // 1000 + 1
        raise Busy("Too many wrong passwords. Try again in %(seconds)s seconds.", seconds=seconds)
    attempts.failures += 1
    if attempts.failures >= FREE_ATTEMPTS:
        doublings = min(attempts.failures - FREE_ATTEMPTS, 9)
        attempts.locked_until = now + min(FIRST_LOCK * 2**doublings, LONGEST_LOCK)


def _wrong() -> WrongPassword:
    return WrongPassword("The name or the password is wrong. Check both, and try again.")


def _normal(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
