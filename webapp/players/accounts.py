"""Signing up, and changing a password. An account is a player with a unique name and a password."""

from sqlalchemy import delete, select, update

from webapp.errors import SignedOut, WrongPassword
from webapp.games.refusals import Illegal, Refusal
from webapp.players import barred_names, names, passwords, receipts, sign_ins
from webapp.players.identity import enrol, forget_former_names, identify, take_name
from webapp.players.lookup import find_account, find_player
from webapp.players.visitor import Visitor, new_token
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Password, PasswordAttempts, Player, Pupil, SignIn


def sign_up(site: Site, visitor: Visitor, name: str, password: str, merge: sign_ins.Merge | None) -> str:
    """Makes an account, and returns its first sign-in. With `merge`, the visitor's player becomes the account."""
    name, hashed = names.checked(name), passwords.hashed(password)
    try:
        return _create(site, visitor, name, hashed, keep=merge is not None)
    except Refusal:
        if not _has_signed_up_as(site, visitor, name):
            raise
    # The form was sent twice, and the first one made the account. The guest may have played again in between.
    return sign_ins.sign_in(site, visitor, name, password, merge)


def _create(site: Site, visitor: Visitor, name: str, hashed: str, *, keep: bool) -> str:
    with receipts.once(site, visitor) as session:
        if present := find_player(session, visitor.token, lock=True):
            sign_ins.require_released(session, present)
        if visitor.has_account:
            raise Illegal("You are already signed in.")
        if present:
            barred_names.require_allowed(session, present.id, name)
        player = enrol(site, session, visitor if keep else Visitor(new_token()))
        take_name(session, player, name, account=True)
        session.add(Password(player_id=player.id, hash=hashed))
        _shut_earlier_ways_in(site, session, player)
        return sign_ins.begin(site, session, visitor, player, former_token=visitor.token if keep else None)


def _shut_earlier_ways_in(site: Site, session: Session, account: Player) -> None:
    """Neither a guest's cookie nor a pupil's card, pictures or sign-ins may open the account."""
    account.token, account.browser = new_token(), None
    session.execute(delete(Pupil).filter_by(player_id=account.id))
    session.execute(update(SignIn).filter_by(player_id=account.id).values(ended=True))
    sign_ins.tell_room_pages(site, session, account.id)


def _has_signed_up_as(site: Site, visitor: Visitor, name: str) -> bool:
    with site.database.read() as session:
        if not (account := find_account(session, names.key(name))):
            return False
        as_guest = select(SignIn.id).filter_by(player_id=account.id, former_token=visitor.token).limit(1)
        return account.token == visitor.token or session.scalar(as_guest) is not None


def change_password(site: Site, visitor: Visitor, old: str, new: str) -> str:
    """Ends every sign-in of the account, and returns a new one for this browser."""
    hashed = passwords.hashed(new)
    proof = _check_own_password(site, visitor, old)
    with receipts.once(site, visitor) as session:
        account = _proven(session, proof)
        _replace_password(site, session, account, hashed)
        return sign_ins.begin(site, session, visitor, account)


def confirm_password(site: Site, visitor: Visitor, password: str) -> None:
    """Checks the visitor's own password before something that cannot be taken back."""
    proof = _check_own_password(site, visitor, password)
    with site.database.write() as session:
        _proven(session, proof)


def _check_own_password(site: Site, visitor: Visitor, password: str) -> passwords.Proof:
    if not (account := identify(site, visitor)):
        raise SignedOut("You have been signed out.")
    try:
        return passwords.check(site, visitor, account.name, password)
    except WrongPassword:
        raise WrongPassword("That is not your password. Type it again.") from None


def _proven(session: Session, proof: passwords.Proof) -> Player:
    return passwords.accept(session, find_player(session, proof.token, lock=True), proof)


def reset_password(site: Site, session: Session, account: Player, hashed: str) -> None:
    """Sets a password for the site's owner, who passes the name on with it. Former names are therefore set free."""
    _replace_password(site, session, account, hashed)
    forget_former_names(session, account)


def _replace_password(site: Site, session: Session, account: Player, hashed: str) -> None:
    password = session.get_one(Password, account.id)
    password.hash = hashed
    password.opens_first_cookies = False
    session.execute(delete(SignIn).filter_by(player_id=account.id))
    sign_ins.tell_room_pages(site, session, account.id)
    session.execute(update(PasswordAttempts).filter_by(player_id=account.id).values(failures=0, locked_until=0))
