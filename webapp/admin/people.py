"""What an owner may do to a player, who is named by the slug of their page."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from webapp.admin import log, search
from webapp.errors import Forbidden, NoSuchRoom
from webapp.players import accounts, barred_names, identity, names, passwords, receipts
from webapp.players.identity import Identity, identity_of
from webapp.players.visitor import NOBODY, Visitor
from webapp.profiles import belongings, erasing, hiding
from webapp.profiles.belongings import Belongings
from webapp.rooms import members, room
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import ActKind, Best, Hiding, Member, Owner, Player, Pupil, Room, SavedGame


@dataclass(frozen=True)
class Details:
    identity: Identity
    owner: bool
    hidden_by_owner: bool
    joined_at: int
    belongings: Belongings
    class_title: str | None  # of a pupil
    names_in_rooms: Sequence[str]
    results: Sequence[SavedGame]


def details(site: Site, slug: str) -> Details:
    with site.database.read() as session:
        player = search.require_player(session, slug)
        pupil = session.get(Pupil, player.id)
        bests = select(SavedGame).join(Best).where(Best.player_id == player.id, ~SavedGame.online)
        results = session.scalars(bests.order_by(Best.achieved_at.desc()).limit(search.MOST)).unique().all()
        return Details(
            identity_of(player),
            owner=session.get(Owner, player.id) is not None,
            hidden_by_owner=session.get(Hiding, player.id) is not None,
            joined_at=player.created_at,
            belongings=belongings.of_player(session, player),
            class_title=session.get_one(Room, pupil.member.room_id).title if pupil else None,
            names_in_rooms=sorted({member.name for member in members.memberships(session, player)}),
            results=[row for row in results if row.game_name in site.games],
        )


def roster_names(site: Site, players: Sequence[Player]) -> dict[int, str]:
    """Returns the names of those who are pupils, by player."""
    with site.database.read() as session:
        found = session.scalars(select(Pupil).where(Pupil.player_id.in_(player.id for player in players)))
        return {pupil.player_id: pupil.member.name for pupil in found}


def rename(site: Site, by: Visitor, slug: str, typed: str) -> None:
    """Renames a player in their rooms too. They cannot choose an old name again, but an account still signs in by it.

    A pupil is renamed only in their class, and the log has only their made-up name.
    """
    name = names.checked(typed)
    with site.database.read() as session:
        player = search.require_player(session, slug)
        pupil = session.get(Pupil, player.id)
    with log.logged(site, by, ActKind.RENAME, player.name if pupil else f"{player.name} → {name}", player):
        with site.database.write() as session:
            player = search.require_player(session, slug, lock=True)
            barred_names.bar(session, player, _chosen_names(session, player), allowed=name)
            if pupil:
                room_slugs = [session.get_one(Room, pupil.member.room_id).slug]
            else:
                identity.give_name(session, player, name)
                # A room that has removed them counts, since they may be let back.
                room_slugs = list(session.scalars(select(Room.slug).join(Member).where(Member.player_id == player.id)))
        for room_slug in room_slugs:
            with suppress(NoSuchRoom), room.changing(site, Visitor(player.token), room_slug) as theirs:
                if theirs.membership:
                    members.rename(theirs, theirs.membership, name)


def _chosen_names(session: Session, player: Player) -> set[str]:
    """Returns the player's names on the site and in rooms, since any of them may be the one that gave offence."""
    in_rooms = {seat.name for seat in members.memberships(session, player) if seat.name != seat.generated_name}
    return {player.name, *in_rooms, *map(members.without_number, in_rooms)} - {player.generated_name}


def hide(site: Site, by: Visitor, slug: str) -> None:
    with receipts.once(site, by) as session:
        player = search.require_player(session, slug, lock=True)
        if hiding.impose(site, session, player):
            log.add(site, session, by, ActKind.HIDE, player.name, player)


def show(site: Site, by: Visitor, slug: str) -> None:
    with receipts.once(site, by) as session:
        player = search.require_player(session, slug, lock=True)
        hiding.lift(site, session, player)
        log.add(site, session, by, ActKind.SHOW, player.name, player)


def reset_password(site: Site, by: Visitor, slug: str) -> str:
    """Signs the account out everywhere, and returns its new password."""
    password = passwords.generated(site.rng)
    hashed = passwords.hashed(password)
    with receipts.once(site, by) as session:
        account = search.locked_account(session, slug)
        _spare_owners(session, by, account)
        accounts.reset_password(site, session, account, hashed)
        log.add(site, session, by, ActKind.RESET_PASSWORD, account.name, account)
    return password


def remove(site: Site, by: Visitor, slug: str) -> None:
    with site.database.read() as session:
        player = search.require_player(session, slug)
        _spare_owners(session, by, player)
    with log.logged(site, by, ActKind.REMOVE_PLAYER, player.name):
        erasing.erase(site, player.token)


def _spare_owners(session: Session, by: Visitor, player: Player) -> None:
    """Keeps one owner from shutting out another, and a console that is left open from giving away an account."""
    if by != NOBODY and session.get(Owner, player.id) is not None:
        raise Forbidden("An owner cannot be removed or given a new password here. That takes a command.")
