"""Leaving the leaderboards: by a player's own choice, or by an owner's, which the player cannot undo."""

from webapp.errors import Forbidden
from webapp.players.visitor import Visitor
from webapp.rankings import results
from webapp.site import Site
from webapp.store import owning, players


def is_by_owner(site: Site, token: str) -> bool:
    with site.database.read() as session:
        return owning.hiding_of(session, token) is not None


def choose(site: Site, visitor: Visitor, hidden: bool) -> None:
    if is_by_owner(site, visitor.token):
        raise Forbidden("The site's owner has hidden you. Ask them to show you again.")
    results.hide(site, visitor, hidden)
    if not hidden and is_by_owner(site, visitor.token):  # an owner acted at the same moment
        _set(site, visitor.token, hidden=True)


def check_bringing(site: Site, visitor: Visitor) -> None:
    """In an account, a hidden guest's games would be back on the leaderboards."""
    if not visitor.signed_in and is_by_owner(site, visitor.token):
        raise Forbidden("The site's owner has hidden this guest, so their games cannot be moved. Sign in without them.")


def impose(site: Site, token: str) -> None:
    with site.database.write() as session:
        if player := players.find(session, token, lock=True):
            owning.add_hiding(session, player)
    _set(site, token, hidden=True)


def lift(site: Site, token: str) -> None:
    """A player who had hidden themselves stays hidden."""
    with site.database.write() as session:
        players.find(session, token, lock=True)
        if not (hiding := owning.hiding_of(session, token)):
            return
        session.delete(hiding)
    _set(site, token, hidden=hiding.was_hidden)


def _set(site: Site, token: str, *, hidden: bool) -> None:
    # As if signed in, so that a player who has just been deleted is not enrolled again.
    results.hide(site, Visitor(token, sign_in=""), hidden)
