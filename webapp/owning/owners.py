"""The accounts that may use the console. Only a command changes who they are."""

from collections.abc import Sequence

from webapp.owning import finding, log
from webapp.players.visitor import NOBODY, Visitor
from webapp.site import Site
from webapp.store import owning
from webapp.store.models import ActKind, Player


def is_owner(site: Site, visitor: Visitor) -> bool:
    if not visitor.has_account:
        return False
    with site.database.read() as session:
        return owning.is_owner(session, visitor.token)


def everyone(site: Site) -> Sequence[Player]:
    with site.database.read() as session:
        return owning.owners(session)


def grant(site: Site, slug: str) -> None:
    with site.database.write() as session:
        account = finding.locked_account(session, slug)
        if owning.add_owner(session, account):
            log.add(site, session, NOBODY, ActKind.GRANT, account.name, account)


def revoke(site: Site, slug: str) -> bool:
    """False if the account was no owner."""
    with site.database.write() as session:
        account = finding.locked_account(session, slug)
        if was_owner := owning.remove_owner(session, account):
            log.add(site, session, NOBODY, ActKind.REVOKE, account.name, account)
        return was_owner
