"""The accounts that may use the console. Only a command changes who they are."""

from collections.abc import Sequence

from sqlalchemy import select

from webapp.admin import log, search
from webapp.players.visitor import NOBODY, Visitor
from webapp.site import Site
from webapp.store.models import ActKind, Owner, Player
from webapp.store.sql import add_if_absent


def is_owner(site: Site, visitor: Visitor) -> bool:
    if not visitor.has_account:
        return False
    with site.database.read() as session:
        return session.scalar(select(Owner.player_id).join(Player).where(Player.token == visitor.token)) is not None


def everyone(site: Site) -> Sequence[Player]:
    with site.database.read() as session:
        return session.scalars(select(Player).join(Owner).order_by(Player.id)).all()


def grant(site: Site, slug: str) -> None:
    with site.database.write() as session:
        account = search.locked_account(session, slug)
        if add_if_absent(session, Owner, player_id=account.id):
            log.add(site, session, NOBODY, ActKind.GRANT, account.name, account)


def revoke(site: Site, slug: str) -> bool:
    """Returns False if the account was no owner."""
    with site.database.write() as session:
        account = search.locked_account(session, slug)
        if owner := session.get(Owner, account.id):
            session.delete(owner)
            log.add(site, session, NOBODY, ActKind.REVOKE, account.name, account)
        return owner is not None
