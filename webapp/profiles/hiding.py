"""Leaving the leaderboards: by a player's own choice, or by an owner's, which the player cannot undo."""

from sqlalchemy import select

from webapp.errors import Forbidden
from webapp.games.refusals import Illegal
from webapp.players import receipts
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rankings import results
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Hiding, Player
from webapp.store.sql import add_if_absent


def _hiding_of(session: Session, token: str) -> Hiding | None:
    return session.scalar(select(Hiding).join(Player).where(Player.token == token))


def is_by_owner(site: Site, token: str) -> bool:
    with site.database.read() as session:
        return _hiding_of(session, token) is not None


def choose(site: Site, visitor: Visitor, hidden: bool) -> None:
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        if _hiding_of(session, player.token):
            raise Forbidden("The site's owner has hidden you. Ask them to show you again.")
        _set(site, session, player, hidden=hidden)


def require_mergeable(site: Site, visitor: Visitor) -> None:
    """Refuses to merge a guest whom an owner has hidden, since their games would be back on the leaderboards."""
    if not visitor.has_account and is_by_owner(site, visitor.token):
        raise Forbidden("The site's owner has hidden this guest, so their games cannot be moved. Sign in without them.")


def impose(site: Site, session: Session, player: Player) -> bool:
    """Hides a locked player for an owner. It returns False if an owner has hidden them already."""
    if is_new := add_if_absent(session, Hiding, player_id=player.id, was_hidden=player.hidden):
        _set(site, session, player, hidden=True)
    return is_new


def lift(site: Site, session: Session, player: Player) -> None:
    """A player who had hidden themselves stays hidden. The player must be locked."""
    if not (hiding := _hiding_of(session, player.token)):
        raise Illegal("No owner has hidden this player, so there is nothing to undo.")
    session.delete(hiding)
    _set(site, session, player, hidden=hiding.was_hidden)


def _set(site: Site, session: Session, player: Player, *, hidden: bool) -> None:
    """A hidden player's results are kept, and return to the leaderboards when the player does."""
    player.hidden = hidden
    results.refresh_all(site, session, player)
