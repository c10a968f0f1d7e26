"""Each browser has its own sign-in. Its cookie holds only the id, so the server can end it."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from webapp.errors import Forbidden, SignedOut
from webapp.live import topics
from webapp.players import passwords, receipts
from webapp.players.lookup import find_player, lock_players, lock_rooms_of
from webapp.players.visitor import Visitor, digest, new_token
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Password, PasswordAttempts, Player, Pupil, SignIn
from webapp.store.sql import add_if_absent

Merge = Callable[[Session, Player, Player], None]  # moves all that a guest has to an account


_SIGN_IN = (
    select(Player.token, SignIn.former_token, SignIn.ended, Player.account_name.is_(None).label("is_pupil"))
    .join(SignIn)
    .where(SignIn.id == bindparam("id"))
)


class FoundSignIn(NamedTuple):
    token: str  # its player's
    former_token: str | None
    ended: bool
    is_pupil: bool


def sign_in(site: Site, visitor: Visitor, name: str, password: str, merge: Merge | None = None) -> str:
    """Returns the new sign-in's id. Without `merge`, the guest at this browser is left as they are."""
    if merge:
        require_visitor_released(site, visitor)  # first, or a right password would count as a wrong one
    proof = passwords.check(site, visitor, name, password)
    with receipts.once(site, visitor) as session:
        if merge:
            lock_rooms_of(session, visitor.token)  # whose standings may change
        locked = {player.token: player for player in lock_players(session, [proof.token, visitor.token])}
        account = passwords.accept(session, locked.get(proof.token), proof)
        if not merge or visitor.has_account:
            return begin(site, session, visitor, account)
        if guest := locked.get(visitor.token):
            require_released(session, guest)
            merge(session, guest, account)
        return begin(site, session, visitor, account, former_token=visitor.token)


def is_held_by_class(site: Site, visitor: Visitor) -> bool:
    if not visitor.is_pupil:
        return False
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        return player is not None and _is_held(session, player)


def require_visitor_released(site: Site, visitor: Visitor) -> None:
    if is_held_by_class(site, visitor):
        raise _held()


def require_released(session: Session, player: Player) -> None:
    """Refuses a pupil whom no host has released. Anyone else may sign up, merge and delete themselves."""
    if _is_held(session, player):
        raise _held()


def _held() -> Forbidden:
    return Forbidden("Your teacher looks after this player. Ask them first.")


def _is_held(session: Session, player: Player) -> bool:
    pupil = session.get(Pupil, player.id)
    return pupil is not None and not pupil.released


def begin(
    site: Site,
    session: Session,
    visitor: Visitor,
    player: Player,
    former_token: str | None = None,
    *,
    own_device: bool = False,
) -> str:
    """Signs the player in, in place of any sign-in that the browser has."""
    if visitor.sign_in:
        end(site, session, visitor.sign_in)
    id = new_token()
    _add(session, id, player, visitor.browser, site.now(), former_token=former_token, own_device=own_device)
    receipts.note(session, visitor, sign_in=id)
    return id


def _add(session: Session, id: str, player: Player, browser: str, now: int, **details: object) -> None:
    add_if_absent(session, SignIn, id=id, player_id=player.id, made_at=now, **details)
    if player.account_name:
        add_if_absent(session, PasswordAttempts, player_id=player.id, browser=browser)


def end(site: Site, session: Session, id: str) -> None:
    if player_id := session.scalar(update(SignIn).filter_by(id=id).values(ended=True).returning(SignIn.player_id)):
        tell_room_pages(site, session, player_id)


def tell_room_pages(site: Site, session: Session, player_id: int) -> None:
    """Call this when a sign-in ends. A room's open page then asks again, and leaves if its player has gone."""
    topics.publish(session, topics.of_rooms_with(session, player_id), site.now())


def find(site: Site, id: str) -> FoundSignIn:
    """Raises SignedOut, with the reason, if the sign-in is over."""
    with site.database.read() as session:
        found = session.connection().execute(_SIGN_IN, {"id": id}).first()
    if not found:
        raise SignedOut("You have been signed out, because the password was changed or the player was deleted.")
    if found.ended and found.is_pupil:
        raise SignedOut("You have been signed out. Your games are kept for next time.")
    if found.ended:
        raise SignedOut("You have been signed out.")
    return FoundSignIn(*found)


def missed_own_sign_in(site: Site, visitor: Visitor) -> bool:
    """Tells whether this guest's games have gone to an account, by a request whose reply never came."""
    with site.database.read() as session:
        # This reads every sign-in, so it is only for a rare page.
        handed_on = select(SignIn.id).filter_by(former_token=visitor.token).limit(1)
        return not visitor.signed_in and session.scalar(handed_on) is not None


def from_first_cookie(site: Site, token: str, browser: str, *, was_signed_in: bool) -> str | None:
    """Returns the sign-in that a cookie of release 0.1 stands for, or None if the cookie is a guest's.

    Those cookies hold the player's token itself, the same on every device. The id is worked out from the token and
    the browser, so the same cookie always leads to the same sign-in, and stays out once that has ended.
    """
    id = digest("sign-in", token, browser)
    with site.database.read() as session:
        player = find_player(session, token)
    if not player:
        return id if was_signed_in else None
    if not player.account_name:
        return None
    with site.database.write() as session:
        account = find_player(session, token, lock=True)
        if account and session.get_one(Password, account.id).opens_first_cookies:
            _add(session, id, account, browser, site.now())
    return id
