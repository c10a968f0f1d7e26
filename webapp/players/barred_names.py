"""The names that an owner has taken from a player. Other players may still have them."""

from collections.abc import Iterable

from sqlalchemy import delete, select

from webapp.games.refusals import Illegal
from webapp.players import names
from webapp.store.database import Session
from webapp.store.models import BarredName, Player
from webapp.store.sql import add_if_absent


def bar(session: Session, player: Player, old_names: Iterable[str], *, allowed: str) -> None:
    """Bars the old names. The allowed one is freed, even if it was barred before."""
    for name in old_names:
        add_if_absent(session, BarredName, player_id=player.id, likeness=names.likeness(name))
    session.execute(delete(BarredName).filter_by(player_id=player.id, likeness=names.likeness(allowed)))


def require_allowed(session: Session, player_id: int, name: str) -> None:
    if session.get(BarredName, (player_id, names.likeness(name))):
        raise Illegal("The site's owner changed that name, so you cannot use it again. Choose another.")


def of_player(session: Session, player: Player) -> list[str]:
    return sorted(session.scalars(select(BarredName.likeness).filter_by(player_id=player.id)))


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Passes a guest's barred names on to the account that the guest moves into."""
    if barred := of_player(session, guest):
        bar(session, account, barred, allowed=account.name)
